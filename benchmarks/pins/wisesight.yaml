use: benchmark
url: https://github.com/PyThaiNLP/wisesight-sentiment
commit: c1d063649abc3a6870b5fd1aae26cd1c64bdde7b
include: [/neg.txt, /neu.txt, /pos.txt]
labels: by Wisesight's annotators
licence: CC0-1.0
files: 3
digest: 58ef4d03eda6aa9d7f67b9964df6880f346045033fed762a6117b498e8be104c
