"""Adding a language to every row of a data set, shard by shard."""
