use: benchmark
url: https://github.com/PolyAI-LDN/task-specific-datasets
commit: 57ec275d8078af65b7731c2a98be812d844a6d6b
include: [/banking_data/train.csv, /banking_data/test.csv]
labels: by Casanueva and others at PolyAI, 2020
licence: CC-BY-4.0
files: 2
digest: d6d25d6f7d7c1873583554a5c6a43a6f08e5cb220c01f3bc1da25dca44105e42
