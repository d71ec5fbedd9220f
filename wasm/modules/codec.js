// Generated from core-c by npm run build:wasm.
function T(){for(var E,b=new Uint8Array(123),f=25;f>=0;--f)b[48+f]=52+f,b[65+f]=f,b[97+f]=26+f;b[43]=62,b[47]=63;function z(k,v,h){for(var m,d,o=0,g=v,y=h.length,P=v+(y*3>>2)-(h[y-2]=="=")-(h[y-1]=="=");o<
y;o+=4)m=b[h.charCodeAt(o+1)],d=b[h.charCodeAt(o+2)],k[g++]=b[h.charCodeAt(o)]<<2|m>>4,g<P&&(k[g++]=m<<4|d>>2),g<P&&(k[g++]=d<<6|b[h.charCodeAt(o+3)]);return k}function Q(k){z(E,9216,"QQAZYRoZMDQJKz4A\
Lz8AQQAZYRoZMDQJLT4AXz8=")}function D(k){var v=new ArrayBuffer(65536),h=new Int8Array(v),m=new Int16Array(v),d=new Int32Array(v),o=new Uint8Array(v),g=new Uint16Array(v),y=new Uint32Array(v),P=new Float32Array(
v),a=new DataView(v),U=Math.imul,q=Math.fround,J=Math.abs,O=Math.clz32,Y=Math.min,K=Math.max,S=Math.floor,X=Math.ceil,G=Math.trunc,N=Math.sqrt,M=9216,x=9248;function L(t,n,i,r){t=t|0,n=n|0,i=i|0,r=r|0;
var e=0,u=0,c=0,_=0,s=0,I=0,l=0,w=0,A=0,p=0;if(n)for(c=M-16|0,A=U(t,15)+9216|0;;){for(e=0,_=0,t=r;_=o[t|0]|_<<8,u=3,t=t+1|0,e=e+1|0,(e|0)!=3;);for(;;){for(I=u,u=_>>>U(u,6)&63,e=0,t=0;a.setInt32(c+8|0,
0,!0),s=a.getInt32(c+8|0,!0),a.setInt32(c+12|0,0,!0),p=e,e=t+A|0,l=o[e+1|0],w=u-l|0,e=p|w+o[e|0]&(a.getInt32(c+12|0,!0)^(((o[e+2|0]+(l-u|0)|w)^s)>>>31|0)-1),s=t>>>0<12,t=t+3|0,!!s;);if(h[i|0]=e,u=I-1|
0,i=i+1|0,!I)break}if(r=r+3|0,n=n-1|0,!n)break}return 0}function C(t,n,i,r){t=t|0,n=n|0,i=i|0,r=r|0;var e=0,u=0,c=0,_=0,s=0,I=0,l=0,w=0,A=0,p=0,H=0;if(n)for(c=M-16|0,A=U(t,15)+9216|0;;){for(_=0,s=0,e=
r;;){for(I=o[e|0],p=I- -64|0,l=0,t=0;a.setInt32(c+8|0,0,!0),H=a.getInt32(c+8|0,!0),a.setInt32(c+12|0,0,!0),w=t+A|0,u=o[w|0],l=o[w+1|0]+(p-u|0)&(a.getInt32(c+12|0,!0)^(((o[w+2|0]+(u-I|0)|I-u)^H)>>>31|0)-
1)|l,u=t>>>0<12,t=t+3|0,!!u;);if(s=l&63|s<<6,e=e+1|0,_=_+1|0,(_|0)==4)break}for(t=2;e=t,h[i|0]=s>>>(t<<3),t=t-1|0,i=i+1|0,!!e;);if(r=r+4|0,n=n-1|0,!n)break}return 0}function F(t,n,i,r){t=t|0,n=n|0,i=i|
0,r=r|0;var e=0,u=0,c=0,_=0,s=0,I=0,l=0,w=0,A=0;if(n)for(e=M-16|0,l=U(t,15)+9216|0;;){for(u=o[r+_|0],w=u- -64|0,s=0,t=0;a.setInt32(e+12|0,0,!0),A=a.getInt32(e+12|0,!0),a.setInt32(e+12|0,0,!0),I=t+l|0,
c=o[I|0],s=o[I+1|0]+(w-c|0)&(a.getInt32(e+12|0,!0)^(((o[I+2|0]+(c-u|0)|u-c)^A)>>>31|0)-1)|s,c=t>>>0<12,t=t+3|0,!!c;);if(a.setInt32(e+12|0,0,!0),t=a.getInt32(e+12|0,!0),a.setInt32(e+12|0,0,!0),h[i+_|0]=
(a.getInt32(e+12|0,!0)^((t^(s+-64|127-s))>>>31|0)-1)&(u^65)^u,_=_+1|0,(_|0)==(n|0))break}return 0}function Z(t,n,i){t=t|0,n=n|0,i=i|0;var r=0,e=0,u=0,c=0,_=0;if(t>>>0>7)for(r=8;_=i+e|0,e=n+e|0,u=u|a.getInt32(
_,!0)^a.getInt32(e,!0),c=c|a.getInt32(_+4|0,!0)^a.getInt32(e+4|0,!0),e=r,r=r+8|0,r>>>0<=t>>>0;);if(t>>>0>e>>>0)for(;u=o[i+e|0]^o[n+e|0]|u,e=e+1|0,(e|0)!=(t|0););return r=M-16|0,a.setInt32(r+8|0,0,!0),
a.setInt32(r+12|0,0,!0),t=a.getInt32(r+12|0,!0),a.setInt32(r+8|0,0,!0),a.setInt32(r+12|0,0,!0),a.setInt32(r+4|0,(a.getInt32(r+8|0,!0)^((0-(c+((u|0)!=0)|0)|c)^t)>>>31)&1,!0),a.getInt32(r+4|0,!0)}function j(t,n,i,r){
t=t|0,n=n|0,i=i|0,r=r|0;var e=0;if(t)for(;h[n+e|0]=o[r+e|0]^o[i+e|0],e=e+1|0,(e|0)!=(t|0););return 0}E=o,Q(k);function R(){return v.byteLength/65536|0}function V(t){t=t|0;var n=R()|0,i=n+t|0;if(n<i&&i<
65536){var r=new ArrayBuffer(U(i,65536)),e=new Int8Array(r);e.set(h),h=new Int8Array(r),m=new Int16Array(r),d=new Int32Array(r),o=new Uint8Array(r),g=new Uint16Array(r),y=new Uint32Array(r),P=new Float32Array(
r),a=new DataView(r),v=r,E=o}return n}return{memory:Object.create(Object.prototype,{grow:{value:V},buffer:{get:function(){return v}}}),__stack_pointer:{get value(){return M},set value(t){M=t}},rk_base64_encode:L,
rk_base64_decode:C,rk_base64_mask:F,rk_compare_bytes:Z,rk_xor_bytes:j,__heap_base:{get value(){return x},set value(t){x=t}}}}return{exports:D({}),stack:9216}}export{T as default};
