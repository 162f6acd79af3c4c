/*! Generated from generator/site/browser. Licences: licenses.txt */
"use strict";(()=>{function t(c){try{return localStorage.getItem(`pbench-${c}`)}catch{return null}}var e=new URLSearchParams(location.search).get("theme")??t("theme");(e==="light"||e==="dark")&&(document.documentElement.dataset.theme=e);document.documentElement.classList.add("js");})();
