"""Getting labelled snippets out of repositories, folders and tables."""
