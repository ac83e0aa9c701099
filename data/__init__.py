"""The sample: real titles, model-labelled genres, simulated players."""
