"""Item pipelines, in running order: validate, history, save. Other items pass through."""
