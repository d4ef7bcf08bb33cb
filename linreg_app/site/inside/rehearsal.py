"""A page with one of everything, run before the snapshot so that what it loads is there already."""

import streamlit as st

st.set_page_config(page_title="Rehearsal", page_icon="<svg></svg>", layout="wide")
st.html("<style>p {}</style>")
st.html("<p>text</p>")


@st.fragment
def widgets() -> None:
    st.button("button", on_click=print)
    st.toggle("toggle", key="toggle")
    st.checkbox("checkbox", help="help")
    st.radio("radio", ["a", "b"])
    st.segmented_control("segments", ["a", "b"], default="a")
    st.selectbox("select", ("a", "b"))
    st.multiselect("many", ["a", "b"], default=["a"])
    st.number_input("number", value=1.0, format="%g")
    st.text_input("text")
    st.text_area("area")


left, right = st.columns(2)
with left.container(key="container"), st.expander("expander"):
    widgets()
with right.popover("popover"), st.tabs(["tab"])[0]:
    st.markdown("text")
    st.caption("text")
    st.latex("x")
    st.info("text")
    st.toast("text")
st.components.v2.component("rehearsal", js="export default () => {};\n")(
    key="component", data={"list": [1]}, on_event_change=print
)
