use: train
url: https://github.com/bitcoin-data/github-metadata-backup-bitcoin-bips
commit: 2161def93b4e4e5a883175fb19adbafb0fe791df
include: ['/pulls/???.json']
reader: comments
licence: none stated
files: 875
digest: 33f4d77b1578d0ecbc3a17b9ddc83d830753dd80a9ae9ded63936da261907641
