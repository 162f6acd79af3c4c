/*! Generated from generator/site/browser. Licences: licenses.txt */
"use strict";(()=>{addEventListener("message",({source:e,data:o})=>{let t=o?.pbenchHeight;if(Number.isFinite(t))for(let n of document.querySelectorAll("iframe"))n.contentWindow===e&&(n.style.height=`${t}px`)});for(let e of document.querySelectorAll("iframe"))e.contentWindow?.postMessage("pbenchHeight","*");})();
