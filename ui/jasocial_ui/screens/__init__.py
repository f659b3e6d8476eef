"""The live pages, in Streamlit."""
