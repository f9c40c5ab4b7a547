import Data.IORef

main = do
  ref <- newIORef (0 :: Int)
  let next = modifyIORef ref (+ 1) >> readIORef ref
  sequence [next, next] >>= print
