"""Every stage and script of a project from hashlang 0.3.0 imports this name first, so this is where it is told."""

raise SystemExit("error: an earlier hashlang made this project. Run `hashlang upgrade` in it, and do as that says.")
