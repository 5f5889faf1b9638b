"""The Python half of the JupyterLab extension. `jupyter/` holds the other half, built from frontend/lab."""
