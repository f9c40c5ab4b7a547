use: benchmark
url: https://github.com/mhjabreel/CharCnn_Keras
commit: 555590db4219b1243abb1918effd6a7425a2d75f
include: [/data/ag_news_csv/test.csv]
labels: the sections of Antonio Gulli's news corpus, as selected by Zhang, Zhao and LeCun, 2015
licence: non-commercial use, so it is only scored on
files: 1
digest: 43e71ceba3658a23224811a429071e01a1db580966b262c88e20850320aec6d0
