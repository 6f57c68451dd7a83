"""The parts of `encounter_save`: what changes, how it is written, and how it reaches the disk."""
