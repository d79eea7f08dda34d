"""Pages and their parts, a package for each screen."""
