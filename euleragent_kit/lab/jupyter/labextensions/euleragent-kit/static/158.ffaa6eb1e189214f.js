"use strict";(self.rspackChunkeuleragent_kit=self.rspackChunkeuleragent_kit||[]).push([[158],{128(e,r,t){var o=t(601),a=t.n(o),n=t(314),i=(t.n(n))()(a());i.push([e.id,`/* An exercise: one card, with the task, the answer and the verdict. Colours are the theme's. */
.jp-Notebook .jp-Cell.ek-framed {
  margin-block: 6px;
  border: 1px solid var(--jp-border-color1);
  border-radius: 6px;
  background: color-mix(in srgb, var(--jp-brand-color1) 5%, var(--jp-layout-color0));
}
.ek-framed .jp-CellHeader { height: auto; }
.ek-head { padding: 0 8px 0 calc(var(--jp-cell-prompt-width) + var(--jp-cell-collapser-width)); }
.ek-task.jp-RenderedHTMLCommon { display: flex; gap: 16px; padding: 0; line-height: 1.45; }
.ek-task > div { flex: none; min-width: 0; margin: 0 !important; }
.ek-task > div:first-child { flex: 1; max-width: none !important; }
.ek-task.jp-RenderedHTMLCommon p { margin: 0 0 6px; }
.ek-task.jp-RenderedHTMLCommon img { max-height: 260px; object-fit: contain; margin: 0; }
.ek-bar { display: flex; align-items: center; gap: 12px; margin: 4px 0; font-size: var(--jp-ui-font-size1); color: var(--jp-ui-font-color1); }
.ek-bar span { flex: 1; color: var(--jp-ui-font-color2); }
.ek-bar button {
  padding: 2px 10px;
  border: 1px solid var(--jp-border-color1);
  border-radius: 4px;
  background: var(--jp-layout-color1);
  color: inherit;
  font: inherit;
  cursor: pointer;
}
.ek-bar button:disabled { visibility: hidden; }
/* The output has the task too, for front ends that lack this extension. Before the first run, that is all it has. */
.ek-has-task .ek-task-below,
.ek-has-task.ek-never-run .jp-Cell-outputWrapper { display: none; }
/* A verdict on an answer that has since been edited. */
.ek-framed.ek-edited .jp-OutputArea { opacity: 0.7; }
/* YAML is mostly keys, and the light theme's colour for them is too pale to read. */
.ek-yaml { --jp-mirror-editor-atom-color: var(--jp-content-link-color); }

/* The panel. */
#euleragent-course {
  display: flex;
  flex-direction: column;
  min-width: 250px;
  background: var(--jp-layout-color1);
  color: var(--jp-ui-font-color1);
  font-size: var(--jp-ui-font-size1);
  line-height: 1.35;
}
#euleragent-course :is(header, footer) { display: flex; flex-wrap: wrap; gap: 4px 12px; padding: 8px 10px; }
#euleragent-course header { flex-direction: column; border-bottom: 1px solid var(--jp-border-color2); }
#euleragent-course footer { border-top: 1px solid var(--jp-border-color2); color: var(--jp-ui-font-color2); }
#euleragent-course :is(header, footer) a { color: var(--jp-content-link-color); }
#euleragent-course progress { width: 100%; accent-color: var(--jp-success-color1); }
#euleragent-course nav { flex: 1; overflow-y: auto; }
#euleragent-course a:hover { text-decoration: underline; }
#euleragent-course a:focus-visible { outline: 2px solid var(--jp-brand-color1); }
#euleragent-course :is(summary, .ek-item) { display: flex; gap: 6px; padding: 4px 10px 4px 6px; }
#euleragent-course summary { cursor: pointer; }
#euleragent-course summary::before { content: "▸"; color: var(--jp-ui-font-color2); }
#euleragent-course [open] > summary::before { content: "▾"; }
#euleragent-course .ek-item { padding-block: 3px; padding-left: 22px; }
#euleragent-course .ek-item > :first-child { flex: 0 0 14px; }
#euleragent-course .ek-current { background: color-mix(in srgb, var(--jp-brand-color1) 12%, transparent); }
#euleragent-course .ek-current summary a { font-weight: 600; }
#euleragent-course .ek-count { margin-left: auto; }
#euleragent-course :is(.ek-number, [data-status]) { color: var(--jp-ui-font-color2); }
#euleragent-course [data-status="solved"] { color: var(--jp-success-color1); font-weight: 600; }
#euleragent-course [data-status="not yet"] { color: var(--jp-warn-color0); }
#euleragent-course [role="alert"] { margin: 0; color: var(--jp-error-color1); }
#euleragent-course[data-error]::before { content: attr(data-error); padding: 8px 10px; color: var(--jp-error-color1); }
`,""]),t.d(r,{},{A:i})},314(e){e.exports=function(e){var r=[];return r.toString=function(){return this.map(function(r){var t="",o=void 0!==r[5];return r[4]&&(t+="@supports (".concat(r[4],") {")),r[2]&&(t+="@media ".concat(r[2]," {")),o&&(t+="@layer".concat(r[5].length>0?" ".concat(r[5]):""," {")),t+=e(r),o&&(t+="}"),r[2]&&(t+="}"),r[4]&&(t+="}"),t}).join("")},r.i=function(e,t,o,a,n){"string"==typeof e&&(e=[[null,e,void 0]]);var i={};if(o)for(var c=0;c<this.length;c++){var s=this[c][0];null!=s&&(i[s]=!0)}for(var l=0;l<e.length;l++){var u=[].concat(e[l]);o&&i[u[0]]||(void 0!==n&&(void 0===u[5]||(u[1]="@layer".concat(u[5].length>0?" ".concat(u[5]):""," {").concat(u[1],"}")),u[5]=n),t&&(u[2]&&(u[1]="@media ".concat(u[2]," {").concat(u[1],"}")),u[2]=t),a&&(u[4]?(u[1]="@supports (".concat(u[4],") {").concat(u[1],"}"),u[4]=a):u[4]="".concat(a)),r.push(u))}},r}},601(e){e.exports=function(e){return e[1]}},533(e,r,t){t.r(r);var o=t(72),a=t.n(o),n=t(825),i=t.n(n),c=t(659),s=t.n(c),l=t(56),u=t.n(l),p=t(540),d=t.n(p),f=t(113),m=t.n(f),h=t(128),v={};v.styleTagTransform=m(),v.setAttributes=u(),v.insert=s().bind(null,"head"),v.domAPI=i(),v.insertStyleElement=d(),a()(h.A,v);let g=h.A&&h.A.locals?h.A.locals:void 0;t.d(r,{},{default:g})},72(e){var r=[];function t(e){for(var t=-1,o=0;o<r.length;o++)if(r[o].identifier===e){t=o;break}return t}function o(e,o){for(var a={},n=[],i=0;i<e.length;i++){var c=e[i],s=o.base?c[0]+o.base:c[0],l=a[s]||0,u="".concat(s," ").concat(l);a[s]=l+1;var p=t(u),d={css:c[1],media:c[2],sourceMap:c[3],supports:c[4],layer:c[5]};if(-1!==p)r[p].references++,r[p].updater(d);else{var f=function(e,r){var t=r.domAPI(r);return t.update(e),function(r){r?(r.css!==e.css||r.media!==e.media||r.sourceMap!==e.sourceMap||r.supports!==e.supports||r.layer!==e.layer)&&t.update(e=r):t.remove()}}(d,o);o.byIndex=i,r.splice(i,0,{identifier:u,updater:f,references:1})}n.push(u)}return n}e.exports=function(e,a){var n=o(e=e||[],a=a||{});return function(e){e=e||[];for(var i=0;i<n.length;i++){var c=t(n[i]);r[c].references--}for(var s=o(e,a),l=0;l<n.length;l++){var u=t(n[l]);0===r[u].references&&(r[u].updater(),r.splice(u,1))}n=s}}},659(e){var r={};e.exports=function(e,t){var o=function(e){if(void 0===r[e]){var t=document.querySelector(e);if(window.HTMLIFrameElement&&t instanceof window.HTMLIFrameElement)try{t=t.contentDocument.head}catch(e){t=null}r[e]=t}return r[e]}(e);if(!o)throw Error("Couldn't find a style target. This probably means that the value for the 'insert' parameter is invalid.");o.appendChild(t)}},540(e){e.exports=function(e){var r=document.createElement("style");return e.setAttributes(r,e.attributes),e.insert(r,e.options),r}},56(e,r,t){e.exports=function(e){var r=t.nc;r&&e.setAttribute("nonce",r)}},825(e){e.exports=function(e){if("u"<typeof document)return{update:function(){},remove:function(){}};var r=e.insertStyleElement(e);return{update:function(t){var o,a,n;o="",t.supports&&(o+="@supports (".concat(t.supports,") {")),t.media&&(o+="@media ".concat(t.media," {")),(a=void 0!==t.layer)&&(o+="@layer".concat(t.layer.length>0?" ".concat(t.layer):""," {")),o+=t.css,a&&(o+="}"),t.media&&(o+="}"),t.supports&&(o+="}"),(n=t.sourceMap)&&"u">typeof btoa&&(o+="\n/*# sourceMappingURL=data:application/json;base64,".concat(btoa(unescape(encodeURIComponent(JSON.stringify(n))))," */")),e.styleTagTransform(o,r,e.options)},remove:function(){var e;null===(e=r).parentNode||e.parentNode.removeChild(e)}}}},113(e){e.exports=function(e,r){if(r.styleSheet)r.styleSheet.cssText=e;else{for(;r.firstChild;)r.removeChild(r.firstChild);r.appendChild(document.createTextNode(e))}}}}]);