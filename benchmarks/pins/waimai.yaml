use: benchmark
url: https://github.com/SophonPlus/ChineseNlpCorpus
commit: a0b781d72158bde242c0626c9e354d2b328865ff
include: [/datasets/waimai_10k/waimai_10k.csv]
labels: as the repository's authors gathered them
licence: none stated, so it is only scored on
files: 1
digest: 427677e01937934739e051a71a82efd20821f0641acc6d926c88af1a988baed3
