use: benchmark
url: https://github.com/justmarkham/pycon-2016-tutorial
commit: 5339710562cc46c4a32a369d63f1e8751a18a54e
include: [/data/sms.tsv]
labels: the SMS Spam Collection of Almeida and Gómez Hidalgo
licence: none stated in this copy, so it is only scored on
files: 1
digest: fc3b8ea89820166ee22f4f3be1d2586375bb253c5655008e901dc2659ae4bd3e
