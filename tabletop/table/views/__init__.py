"""Pages and fragments. Commands go by socket."""
