package main

import "fmt"

func hanoi(n int, src, dst, tmp string) {
	if n > 0 {
		hanoi(n-1, src, tmp, dst)
		fmt.Println(src, "to", dst)
		hanoi(n-1, tmp, dst, src)
	}
}

func main() { hanoi(3, "left", "right", "middle") }
