"""The Streamlit pages and the HTML report."""
