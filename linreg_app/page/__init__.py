"""The Streamlit page: its frame, its settings, and the widgets that the features' views share."""
