"""`streamlit run app.py`"""

from linreg_app.page.frame import main

main()
