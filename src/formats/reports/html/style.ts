/** The first three are the charts' first colours. */
export const COLORS = {
  path: "#2563c9",
  finding: "#e8710a",
  arc: "#1a9850",
  left: "#8a93a6",
  body: "#1f2430",
  floor: "#b4bbc8",
};

export const STYLE = `
*{box-sizing:border-box}
body{margin:0;background:#f3f5f8;color:#1f2430;font:15px/1.5 system-ui,-apple-system,"Segoe UI",Arimo,Arial,sans-serif;overflow-wrap:anywhere}
header{background:#1f2430;color:#fff}
header>div,main{max-width:1040px;margin:auto;padding:24px 20px}
header>div{display:flex;gap:8px 24px;align-items:center;justify-content:space-between;flex-wrap:wrap}
header p{margin:0;color:#b4bbc8}
.brand{font-size:12px;letter-spacing:.12em;text-transform:uppercase}
h1{margin:0;font-size:26px;line-height:1.3}
h2{margin:32px 0 12px;font-size:19px}
h2.take{margin-top:48px;padding-top:20px;border-top:2px solid #1f2430;font-size:23px}
h3{margin:0;font-size:17px}
h2 small,.note{color:#5f6878;font-size:13px;font-weight:400}
.unbroken{white-space:nowrap}
a{color:#2563c9}
code{font:13px ui-monospace,Menlo,Consolas,monospace;background:#eef1f5;padding:2px 6px;border-radius:4px;white-space:nowrap}
.card{background:#fff;border:1px solid #dde2ea;border-radius:10px;padding:16px 20px;margin-bottom:16px;overflow-x:auto;break-inside:avoid}
.card svg{display:block;width:100%;height:auto}
.card p{margin:6px 0}
.finding{border-left:4px solid ${COLORS.finding}}
.finding>.row{margin-bottom:4px}
.warnings{background:#fff8e8;border-color:#efd9a3}
.row{display:flex;gap:8px 12px;align-items:center;flex-wrap:wrap}
.row h3{margin-right:auto}
.tag{padding:2px 10px;border-radius:99px;background:#eef1f5;font-size:13px;white-space:nowrap}
.tag.clean{background:#dcf3e4;color:#11663a}
.tag.findings{background:#fdebd9;color:#9a4a00}
.tag.failed{background:#fbe0e3;color:#a51c30}
header .tag{font-size:17px;font-weight:600;padding:8px 20px}
.pair{display:grid;grid-template-columns:repeat(auto-fit,minmax(300px,1fr))}
.pair svg:only-child{grid-column:1/-1}
table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}
th,td{padding:7px 16px 7px 0;text-align:left;vertical-align:top;overflow-wrap:break-word}
th{color:#5f6878;font-size:13px;font-weight:600}
td{border-top:1px solid #e7eaf0}
button,select{font:inherit;font-size:13px;padding:3px 12px;border:1px solid #b4bbc8;border-radius:6px;background:#fff;color:inherit;cursor:pointer}
button:hover{border-color:#2563c9;color:#2563c9}
.player canvas{display:block;width:100%;height:340px;margin-bottom:12px;border-radius:6px;background:#f8f9fb;cursor:grab;touch-action:pan-y}
.player .play{min-width:72px}
.player input{flex:1}
.player output{min-width:150px;text-align:right;font-variant-numeric:tabular-nums}
.timeline{cursor:pointer;margin-top:10px}
footer{padding:8px 20px 32px;text-align:center}
@media print{body{background:#fff}button,select,input{display:none}}
`;
