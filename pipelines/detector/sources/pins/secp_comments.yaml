use: test
url: https://github.com/bitcoin-data/github-metadata-backup-bitcoin-core-secp256k1
commit: bf84ac520119d23b8e3a80d288ffd8ab317c0799
include: [/issues/*.json, /pulls/*.json, '!/pulls/1519.json', '!/pulls/1698.json']
reader: comments
licence: none stated, so it is only scored on
files: 1825
digest: e8b9c4bdcb4f36c9a469ae39a89a787352822094ae6195ae8bd9bee1b40155fb
