"""Running a command: permissions, blindness, approval, changes and undo."""
