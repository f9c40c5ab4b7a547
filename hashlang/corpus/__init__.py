"""Getting labelled snippets out of repositories and folders."""
