// Generated from core-c by npm run build:wasm.
function G(){for(var P,b=new Uint8Array(123),f=25;f>=0;--f)b[48+f]=52+f,b[65+f]=f,b[97+f]=26+f;b[43]=62,b[47]=63;function x(A,h,_){for(var y,M,u=0,k=h,g=_.length,U=h+(g*3>>2)-(_[g-2]=="=")-(_[g-1]=="=");u<
g;u+=4)y=b[_.charCodeAt(u+1)],M=b[_.charCodeAt(u+2)],A[k++]=b[_.charCodeAt(u)]<<2|y>>4,k<U&&(A[k++]=y<<4|M>>2),k<U&&(A[k++]=M<<6|b[_.charCodeAt(u+3)]);return A}function H(A){x(P,9216,"QQAZYRoZMDQJKz4A\
Lz8AQQAZYRoZMDQJLT4AXz8=")}function z(A){var h=new ArrayBuffer(65536),_=new Int8Array(h),y=new Int16Array(h),M=new Int32Array(h),u=new Uint8Array(h),k=new Uint16Array(h),g=new Uint32Array(h),U=new Float32Array(
h),a=new DataView(h),m=Math.imul,R=Math.fround,V=Math.abs,q=Math.clz32,J=Math.min,O=Math.max,Y=Math.floor,K=Math.ceil,S=Math.trunc,X=Math.sqrt,E=9248;function Q(t,n,i,e){t=t|0,n=n|0,i=i|0,e=e|0;var r=0,
o=0,c=0,s=0,v=0,I=0,w=0,l=0,d=0;if(n)for(l=m(t,15)+9216|0;;){for(r=0,c=0,t=e;c=u[t|0]|c<<8,o=3,t=t+1|0,r=r+1|0,(r|0)!=3;);for(;;){for(v=o,o=c>>>m(o,6)&63,r=0,t=0;a.setInt32(9208,0,!0),s=a.getInt32(9208,
!0),a.setInt32(9212,0,!0),d=r,r=t+l|0,I=u[r+1|0],w=o-I|0,r=d|w+u[r|0]&(a.getInt32(9212,!0)^(((u[r+2|0]+(I-o|0)|w)^s)>>>31|0)-1),s=t>>>0<12,t=t+3|0,!!s;);if(_[i|0]=r,o=v-1|0,i=i+1|0,!v)break}if(e=e+3|0,
n=n-1|0,!n)break}return 0}function D(t,n,i,e){t=t|0,n=n|0,i=i|0,e=e|0;var r=0,o=0,c=0,s=0,v=0,I=0,w=0,l=0,d=0,p=0;if(n)for(l=m(t,15)+9216|0;;){for(c=0,s=0,r=e;;){for(v=u[r|0],d=v- -64|0,I=0,t=0;a.setInt32(
9208,0,!0),p=a.getInt32(9208,!0),a.setInt32(9212,0,!0),w=t+l|0,o=u[w|0],I=u[w+1|0]+(d-o|0)&(a.getInt32(9212,!0)^(((u[w+2|0]+(o-v|0)|v-o)^p)>>>31|0)-1)|I,o=t>>>0<12,t=t+3|0,!!o;);if(s=I&63|s<<6,r=r+1|0,
c=c+1|0,(c|0)==4)break}for(t=2;r=t,_[i|0]=s>>>(t<<3),t=t-1|0,i=i+1|0,!!r;);if(e=e+4|0,n=n-1|0,!n)break}return 0}function L(t,n,i,e){t=t|0,n=n|0,i=i|0,e=e|0;var r=0,o=0,c=0,s=0,v=0,I=0,w=0,l=0;if(n)for(I=
m(t,15)+9216|0;;){for(r=u[e+c|0],w=r- -64|0,s=0,t=0;a.setInt32(9212,0,!0),l=a.getInt32(9212,!0),a.setInt32(9212,0,!0),v=t+I|0,o=u[v|0],s=u[v+1|0]+(w-o|0)&(a.getInt32(9212,!0)^(((u[v+2|0]+(o-r|0)|r-o)^
l)>>>31|0)-1)|s,o=t>>>0<12,t=t+3|0,!!o;);if(a.setInt32(9212,0,!0),t=a.getInt32(9212,!0),a.setInt32(9212,0,!0),_[i+c|0]=(a.getInt32(9212,!0)^((t^(s+-64|127-s))>>>31|0)-1)&(r^65)^r,c=c+1|0,(c|0)==(n|0))
break}return 0}function C(t,n,i){t=t|0,n=n|0,i=i|0;var e=0,r=0,o=0,c=0,s=0;if(t>>>0>7)for(o=8;s=i+e|0,e=n+e|0,r=r|a.getInt32(s,!0)^a.getInt32(e,!0),c=c|a.getInt32(s+4|0,!0)^a.getInt32(e+4|0,!0),e=o,o=
e+8|0,o>>>0<=t>>>0;);if(t>>>0>e>>>0)for(;r=u[i+e|0]^u[n+e|0]|r,e=e+1|0,(e|0)!=(t|0););return a.setInt32(9208,0,!0),a.setInt32(9212,0,!0),t=a.getInt32(9212,!0),a.setInt32(9208,0,!0),a.setInt32(9212,0,!0),
a.setInt32(9204,(a.getInt32(9208,!0)^((0-(c+((r|0)!=0)|0)|c)^t)>>>31)&1,!0),a.getInt32(9204,!0)}function F(t,n,i,e){t=t|0,n=n|0,i=i|0,e=e|0;var r=0;if(t)for(;_[n+r|0]=u[e+r|0]^u[i+r|0],r=r+1|0,(r|0)!=
(t|0););return 0}P=u,H(A);function Z(){return h.byteLength/65536|0}function j(t){t=t|0;var n=Z()|0,i=n+t|0;if(n<i&&i<65536){var e=new ArrayBuffer(m(i,65536)),r=new Int8Array(e);r.set(_),_=new Int8Array(
e),y=new Int16Array(e),M=new Int32Array(e),u=new Uint8Array(e),k=new Uint16Array(e),g=new Uint32Array(e),U=new Float32Array(e),a=new DataView(e),h=e,P=u}return n}return{memory:Object.create(Object.prototype,
{grow:{value:j},buffer:{get:function(){return h}}}),rk_base64_encode:Q,rk_base64_decode:D,rk_base64_mask:L,rk_compare_bytes:C,rk_xor_bytes:F,__heap_base:{get value(){return E},set value(t){E=t}}}}return{
exports:z({}),stack:9216}}export{G as default};
