"""Pure rules that turn pages into the facts of a prospect."""
