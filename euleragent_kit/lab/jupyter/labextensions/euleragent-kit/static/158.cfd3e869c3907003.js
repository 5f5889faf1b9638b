"use strict";(self.rspackChunkeuleragent_kit=self.rspackChunkeuleragent_kit||[]).push([[158],{128(e,r,o){var t=o(601),a=o.n(t),n=o(314),i=(o.n(n))()(a());i.push([e.id,`/* An exercise: one card, with the task, the answer and the verdict. Colours are the theme's. */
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
/* YAML is mostly keys, and the light theme's colour for them is too pale to read. So is the dark one's for punctuation. */
.ek-yaml {
  --jp-mirror-editor-atom-color: var(--jp-content-link-color);
  --jp-mirror-editor-meta-color: var(--jp-content-font-color2);
}
.ek-yaml, .ek-exercise { --jp-mirror-editor-comment-color: var(--jp-content-font-color2); }
.ek-lesson .jp-RenderedMarkdown details { margin-bottom: 1em; }

/* The text after a cell tagged "predict" tells the answer. It keeps its size, so that nothing jumps when it appears. */
.ek-predict.ek-never-run + .jp-MarkdownCell:not(.jp-mod-active) .jp-RenderedMarkdown {
  position: relative;
  & > * { visibility: hidden; }
  &::before {
    content: "Make your prediction, then run the cell above. Or click here to read on.";
    position: absolute;
    inset: 0;
    padding: 2px 10px;
    border-radius: 6px;
    background: var(--jp-layout-color2);
    color: var(--jp-ui-font-color1);
    font-style: italic;
  }
}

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
#euleragent-course aside { flex: none; max-height: 62%; overflow-y: auto; padding: 8px 10px; border-bottom: 2px solid var(--jp-brand-color1); }
#euleragent-course aside:has(> div:empty) { display: none; }
#euleragent-course aside > div { padding: 4px 0 0; font-size: inherit; line-height: 1.45; overflow-wrap: break-word; }
#euleragent-course aside > div > div { max-width: none !important; }
#euleragent-course aside ol { margin: 0; padding-left: 20px; }
#euleragent-course aside :is(li, p) { margin-bottom: 6px; }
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
`,""]),o.d(r,{},{A:i})},314(e){e.exports=function(e){var r=[];return r.toString=function(){return this.map(function(r){var o="",t=void 0!==r[5];return r[4]&&(o+="@supports (".concat(r[4],") {")),r[2]&&(o+="@media ".concat(r[2]," {")),t&&(o+="@layer".concat(r[5].length>0?" ".concat(r[5]):""," {")),o+=e(r),t&&(o+="}"),r[2]&&(o+="}"),r[4]&&(o+="}"),o}).join("")},r.i=function(e,o,t,a,n){"string"==typeof e&&(e=[[null,e,void 0]]);var i={};if(t)for(var s=0;s<this.length;s++){var l=this[s][0];null!=l&&(i[l]=!0)}for(var c=0;c<e.length;c++){var p=[].concat(e[c]);t&&i[p[0]]||(void 0!==n&&(void 0===p[5]||(p[1]="@layer".concat(p[5].length>0?" ".concat(p[5]):""," {").concat(p[1],"}")),p[5]=n),o&&(p[2]&&(p[1]="@media ".concat(p[2]," {").concat(p[1],"}")),p[2]=o),a&&(p[4]?(p[1]="@supports (".concat(p[4],") {").concat(p[1],"}"),p[4]=a):p[4]="".concat(a)),r.push(p))}},r}},601(e){e.exports=function(e){return e[1]}},533(e,r,o){o.r(r);var t=o(72),a=o.n(t),n=o(825),i=o.n(n),s=o(659),l=o.n(s),c=o(56),p=o.n(c),u=o(540),d=o.n(u),f=o(113),m=o.n(f),h=o(128),v={};v.styleTagTransform=m(),v.setAttributes=p(),v.insert=l().bind(null,"head"),v.domAPI=i(),v.insertStyleElement=d(),a()(h.A,v);let g=h.A&&h.A.locals?h.A.locals:void 0;o.d(r,{},{default:g})},72(e){var r=[];function o(e){for(var o=-1,t=0;t<r.length;t++)if(r[t].identifier===e){o=t;break}return o}function t(e,t){for(var a={},n=[],i=0;i<e.length;i++){var s=e[i],l=t.base?s[0]+t.base:s[0],c=a[l]||0,p="".concat(l," ").concat(c);a[l]=c+1;var u=o(p),d={css:s[1],media:s[2],sourceMap:s[3],supports:s[4],layer:s[5]};if(-1!==u)r[u].references++,r[u].updater(d);else{var f=function(e,r){var o=r.domAPI(r);return o.update(e),function(r){r?(r.css!==e.css||r.media!==e.media||r.sourceMap!==e.sourceMap||r.supports!==e.supports||r.layer!==e.layer)&&o.update(e=r):o.remove()}}(d,t);t.byIndex=i,r.splice(i,0,{identifier:p,updater:f,references:1})}n.push(p)}return n}e.exports=function(e,a){var n=t(e=e||[],a=a||{});return function(e){e=e||[];for(var i=0;i<n.length;i++){var s=o(n[i]);r[s].references--}for(var l=t(e,a),c=0;c<n.length;c++){var p=o(n[c]);0===r[p].references&&(r[p].updater(),r.splice(p,1))}n=l}}},659(e){var r={};e.exports=function(e,o){var t=function(e){if(void 0===r[e]){var o=document.querySelector(e);if(window.HTMLIFrameElement&&o instanceof window.HTMLIFrameElement)try{o=o.contentDocument.head}catch(e){o=null}r[e]=o}return r[e]}(e);if(!t)throw Error("Couldn't find a style target. This probably means that the value for the 'insert' parameter is invalid.");t.appendChild(o)}},540(e){e.exports=function(e){var r=document.createElement("style");return e.setAttributes(r,e.attributes),e.insert(r,e.options),r}},56(e,r,o){e.exports=function(e){var r=o.nc;r&&e.setAttribute("nonce",r)}},825(e){e.exports=function(e){if("u"<typeof document)return{update:function(){},remove:function(){}};var r=e.insertStyleElement(e);return{update:function(o){var t,a,n;t="",o.supports&&(t+="@supports (".concat(o.supports,") {")),o.media&&(t+="@media ".concat(o.media," {")),(a=void 0!==o.layer)&&(t+="@layer".concat(o.layer.length>0?" ".concat(o.layer):""," {")),t+=o.css,a&&(t+="}"),o.media&&(t+="}"),o.supports&&(t+="}"),(n=o.sourceMap)&&"u">typeof btoa&&(t+="\n/*# sourceMappingURL=data:application/json;base64,".concat(btoa(unescape(encodeURIComponent(JSON.stringify(n))))," */")),e.styleTagTransform(t,r,e.options)},remove:function(){var e;null===(e=r).parentNode||e.parentNode.removeChild(e)}}}},113(e){e.exports=function(e,r){if(r.styleSheet)r.styleSheet.cssText=e;else{for(;r.firstChild;)r.removeChild(r.firstChild);r.appendChild(document.createTextNode(e))}}}}]);