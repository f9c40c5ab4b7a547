use: benchmark
url: https://github.com/dadelani/sib-200
commit: 593cea88519930f776c1a4a1980b6a35b39dca57
include: [/data/annotated/hin_Deva/*.tsv]
labels: by Adelani and others, 2023, on the sentences of FLORES-200
licence: Apache-2.0 for the repository; the sentences keep FLORES-200's
files: 3
digest: 22da86a4d967fc9c6de4e5df66e555f159e55447db2e304e2c509fb1c426f39e
