use: benchmark
url: https://github.com/cardiffnlp/tweeteval
commit: 4fbd22cd78421f05b1ecdb4fc5725bc7a7bd8f66
include: [/datasets/emotion/*.txt, /datasets/emoji/*.txt]
labels: by the organisers of SemEval 2018's tasks 1 and 2, as gathered by Barbieri and others, 2020
licence: the tasks' own terms, so it is only scored on
files: 14
digest: ac703db3b2705cc26f275b58245639007edf0f09cd64f852254d7acc4aa1a3ad
