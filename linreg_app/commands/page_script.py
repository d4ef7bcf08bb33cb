"""The script that `linreg app` gives to Streamlit, since an installed package has no app.py."""

from linreg_app.page.frame import main

main()
