// Generated from core-c by npm run build:wasm.
function et(){for(var m,b=new Uint8Array(123),k=25;k>=0;--k)b[48+k]=52+k,b[65+k]=k,b[97+k]=26+k;b[43]=62,b[47]=63;function F(l,f,h){for(var p,U,c=0,y=f,M=h.length,E=f+(M*3>>2)-(h[M-2]=="=")-(h[M-1]=="\
=");c<M;c+=4)p=b[h.charCodeAt(c+1)],U=b[h.charCodeAt(c+2)],l[y++]=b[h.charCodeAt(c)]<<2|p>>4,y<E&&(l[y++]=p<<4|U>>2),y<E&&(l[y++]=U<<6|b[h.charCodeAt(c+3)]);return l}function Z(l){F(m,10240,"QQAZYRoZM\
DQJKz4ALz8AQQAZYRoZMDQJLT4AXz8AAAAgAAAAQAAAADAoAAABAAAAZ+YJaoWuZ7ty8248OvVPpX9SDlGMaAWbq9mDHxnN4Fs="),F(m,10352,"mC+KQpFEN3HP+8C1pdu16VvCVjnxEfFZpII/ktVeHKuYqgfYAVuDEr6FMSTDfQxVdF2+cv6x3oCnBtybdPGbwcF\
pm+SGR77vxp3BD8yhDCRvLOktqoR0StypsFzaiPl2UlE+mG3GMajIJwOwx39Zv/ML4MZHkafVUWPKBmcpKRSFCrcnOCEbLvxtLE0TDThTVHMKZbsKanYuycKBhSxykqHov6JLZhqocItLwqNRbMcZ6JLRJAaZ1oU1DvRwoGoQFsGkGQhsNx5Md0gntbywNLMMHDlKqth\
OT8qcW/NvLmjugo90b2OleBR4yIQIAseM+v++kOtsUKT3o/m+8nhxxg==")}function C(l,f,h){m.copyWithin(l,f,f+h)}function H(l,f,h){if(l=l>>>0,h=h>>>0,l+h>m.length)throw"trap: invalid memory.fill";m.fill(f,l,l+h)}function Q(l){
var f=new ArrayBuffer(65536),h=new Int8Array(f),p=new Int16Array(f),U=new Int32Array(f),c=new Uint8Array(f),y=new Uint16Array(f),M=new Uint32Array(f),E=new Float32Array(f),t=new DataView(f),x=Math.imul,
J=Math.fround,S=Math.abs,Y=Math.clz32,W=Math.min,z=Math.max,X=Math.floor,B=Math.ceil,$=Math.trunc,tt=Math.sqrt,_=10240,P=10608;function R(n,a,u,e){n=n|0,a=a|0,u=u|0,e=e|0;var r=0,I=0,g=0,i=0,s=0,o=0,v=0,
A=0,w=0,D=0;if(a)for(g=_-16|0,w=x(n,15)+10240|0;;){for(r=0,i=0,n=e;i=c[n|0]|i<<8,I=3,n=n+1|0,r=r+1|0,(r|0)!=3;);for(;;){for(o=I,I=i>>>x(I,6)&63,r=0,n=0;t.setInt32(g+8|0,0,!0),s=t.getInt32(g+8|0,!0),t.
setInt32(g+12|0,0,!0),D=r,r=n+w|0,v=c[r+1|0],A=I-v|0,r=D|A+c[r|0]&(t.getInt32(g+12|0,!0)^(((c[r+2|0]+(v-I|0)|A)^s)>>>31|0)-1),s=n>>>0<12,n=n+3|0,!!s;);if(h[u|0]=r,I=o-1|0,u=u+1|0,!o)break}if(e=e+3|0,a=
a-1|0,!a)break}return 0}function V(n,a,u,e){n=n|0,a=a|0,u=u|0,e=e|0;var r=0,I=0,g=0,i=0,s=0,o=0,v=0,A=0,w=0,D=0,d=0;if(a)for(g=_-16|0,w=x(n,15)+10240|0;;){for(i=0,s=0,r=e;;){for(o=c[r|0],D=o- -64|0,v=
0,n=0;t.setInt32(g+8|0,0,!0),d=t.getInt32(g+8|0,!0),t.setInt32(g+12|0,0,!0),A=n+w|0,I=c[A|0],v=c[A+1|0]+(D-I|0)&(t.getInt32(g+12|0,!0)^(((c[A+2|0]+(I-o|0)|o-I)^d)>>>31|0)-1)|v,I=n>>>0<12,n=n+3|0,!!I;)
;if(s=v&63|s<<6,r=r+1|0,i=i+1|0,(i|0)==4)break}for(n=2;r=n,h[u|0]=s>>>(n<<3),n=n-1|0,u=u+1|0,!!r;);if(e=e+4|0,a=a-1|0,!a)break}return 0}function q(n,a,u,e){n=n|0,a=a|0,u=u|0,e=e|0;var r=0,I=0,g=0,i=0,
s=0,o=0,v=0,A=0,w=0;if(a)for(r=_-16|0,v=x(n,15)+10240|0;;){for(I=c[e+i|0],A=I- -64|0,s=0,n=0;t.setInt32(r+12|0,0,!0),w=t.getInt32(r+12|0,!0),t.setInt32(r+12|0,0,!0),o=n+v|0,g=c[o|0],s=c[o+1|0]+(A-g|0)&
(t.getInt32(r+12|0,!0)^(((c[o+2|0]+(g-I|0)|I-g)^w)>>>31|0)-1)|s,g=n>>>0<12,n=n+3|0,!!g;);if(t.setInt32(r+12|0,0,!0),n=t.getInt32(r+12|0,!0),t.setInt32(r+12|0,0,!0),h[u+i|0]=(t.getInt32(r+12|0,!0)^((n^
(s+-64|127-s))>>>31|0)-1)&(I^65)^I,i=i+1|0,(i|0)==(a|0))break}return 0}function K(n,a,u){n=n|0,a=a|0,u=u|0;var e=0,r=0,I=0,g=0,i=0;if(n>>>0>7)for(e=8;i=u+r|0,r=a+r|0,I=I|t.getInt32(i,!0)^t.getInt32(r,
!0),g=g|t.getInt32(i+4|0,!0)^t.getInt32(r+4|0,!0),r=e,e=e+8|0,e>>>0<=n>>>0;);if(n>>>0>r>>>0)for(;I=c[u+r|0]^c[a+r|0]|I,r=r+1|0,(r|0)!=(n|0););return e=_-16|0,t.setInt32(e+8|0,0,!0),t.setInt32(e+12|0,0,
!0),n=t.getInt32(e+12|0,!0),t.setInt32(e+8|0,0,!0),t.setInt32(e+12|0,0,!0),t.setInt32(e+4|0,(t.getInt32(e+8|0,!0)^((0-(g+((I|0)!=0)|0)|g)^n)>>>31)&1,!0),t.getInt32(e+4|0,!0)}function O(n,a,u){n=n|0,a=
a|0,u=u|0;var e=0,r=0,I=0,g=0,i=0,s=0,o=0;if(r=_-208|0,_=r,i=t.getInt32(10280,!0),I=i+56|0,g=t.getInt32(I+4|0,!0),e=r+56|0,t.setInt32(e,t.getInt32(I,!0),!0),t.setInt32(e+4|0,g,!0),I=i+48|0,g=t.getInt32(
I+4|0,!0),e=r+48|0,t.setInt32(e,t.getInt32(I,!0),!0),t.setInt32(e+4|0,g,!0),I=i+40|0,g=t.getInt32(I+4|0,!0),e=r+40|0,t.setInt32(e,t.getInt32(I,!0),!0),t.setInt32(e+4|0,g,!0),I=i+32|0,g=t.getInt32(I+4|
0,!0),e=r+32|0,t.setInt32(e,t.getInt32(I,!0),!0),t.setInt32(e+4|0,g,!0),I=i+24|0,g=t.getInt32(I+4|0,!0),e=r+24|0,t.setInt32(e,t.getInt32(I,!0),!0),t.setInt32(e+4|0,g,!0),I=i+16|0,g=t.getInt32(I+4|0,!0),
e=r+16|0,t.setInt32(e,t.getInt32(I,!0),!0),t.setInt32(e+4|0,g,!0),I=i+8|0,g=t.getInt32(I+4|0,!0),e=r+8|0,t.setInt32(e,t.getInt32(I,!0),!0),t.setInt32(e+4|0,g,!0),e=t.getInt32(i+4|0,!0),t.setInt32(r,t.
getInt32(i,!0),!0),t.setInt32(r+4|0,e,!0),t.setInt32(r+204|0,0,!0),t.setInt32(r+200|0,10272,!0),t.setInt32(r+192|0,0,!0),t.setInt32(r+196|0,0,!0),u)for(o=t.getInt32(t.getInt32(r+200|0,!0)+4|0,!0),I=r-
-64|0,i=t.getInt32(r+192|0,!0);;){e=t.getInt32(r+200|0,!0),s=t.getInt32(e+4|0,!0)-1&i,i=o-s|0,g=u>>>0<i>>>0?u:i;t:{if((g|0)!=(o|0)){if(g&&C(I+s|0,a,g),u>>>0<i>>>0)break t;e=t.getInt32(r+200|0,!0),s=I}else
s=a;L[t.getInt32(e+12|0,!0)](r,s,t.getInt32(r+204|0,!0))}if(e=t.getInt32(r+196|0,!0),i=t.getInt32(r+192|0,!0)+g|0,e=g>>>0>i>>>0?e+1|0:e,t.setInt32(r+192|0,i,!0),t.setInt32(r+196|0,e,!0),a=a+g|0,u=u-g|
0,!u)break}return j(r,n),_=r+208|0,0}function j(n,a){var u=0,e=0,r=0,I=0,g=0,i=0,s=0,o=0,v=0,A=0;if(r=n- -64|0,e=t.getInt32(t.getInt32(n+200|0,!0)+4|0,!0),u=t.getInt32(n+192|0,!0)&e-1,I=r+u|0,h[I|0]=128,
g=e+(u^-1)|0,g&&H(I+1|0,0,g),o=e>>>4|0,u>>>0>=e-(o<<1)>>>0&&(L[t.getInt32(t.getInt32(n+200|0,!0)+12|0,!0)](n,r,t.getInt32(n+204|0,!0)),H(r,0,128)),g=(e+r|0)-8|0,u=t.getInt32(n+192|0,!0),s=u<<27|u<<11&
16711680,i=s,I=u>>>5|0,e=t.getInt32(n+196|0,!0),s=u>>>21|0,i=i|((I|e<<27)&65280|(s|e<<11)&255),t.setInt32(g,(I|(e&31)<<27)&-16777216|(s|(e&2097151)<<11)&16711680|(e>>>5&65280|(e<<3|u>>>29)>>>24)|v,!0),
t.setInt32(g+4|0,i|v,!0),L[t.getInt32(t.getInt32(n+200|0,!0)+12|0,!0)](n,r,t.getInt32(n+204|0,!0)),t.getUint32(t.getInt32(n+200|0,!0)|0,!0)>=8)for(i=0,o=(o|0)==8;e=i<<3,g=e+a|0,u=n+e|0,e=t.getInt32(u,
!0),I=0,u=t.getInt32(u+4|0,!0),r=o?e:u|I,e=o?u:e,u=r,s=u<<24|(u&65280)<<8,r=u&16711680,I=r>>>8|0,A=r<<24,r=u&-16777216,v=r>>>24|0,t.setInt32(g,A|r<<8|(((e&255)<<24|u>>>8)&-16777216|((e&16777215)<<8|u>>>
24)&16711680|(e>>>8&65280|e>>>24)),!0),u=I|v|s,I=0,t.setInt32(g+4|0,u|(I|I),!0),i=i+1|0,i>>>0<t.getInt32(t.getInt32(n+200|0,!0)|0,!0)>>>3>>>0;);}function G(n,a,u){n=n|0,a=a|0,u=u|0;var e=0,r=0,I=0,g=0,
i=0,s=0,o=0,v=0,A=0,w=0;for(u=_-288|0,_=u;I=r<<2,e=t.getInt32(I+a|0,!0),t.setInt32(I+(u+32|0)|0,e<<24|(e&65280)<<8|(e>>>8&65280|e>>>24),!0),r=r+1|0,(r|0)!=16;);for(r=16,a=t.getInt32(u+32|0,!0);I=(u+32|
0)+(r<<2)|0,e=t.getInt32(I-8|0,!0),i=(t.getInt32(I-28|0,!0)+a|0)+(((e&524287)<<13|(e&-524288)>>>19)^((e&131071)<<15|(e&-131072)>>>17)^e>>>10)|0,a=t.getInt32(I-60|0,!0),t.setInt32(I,i+(((a&262143)<<14|
(a&-262144)>>>18)^((a&127)<<25|(a&-128)>>>7)^a>>>3),!0),r=r+1|0,(r|0)!=64;);for(r=n+24|0,e=t.getInt32(r+4|0,!0),a=u+24|0,t.setInt32(a,t.getInt32(r,!0),!0),t.setInt32(a+4|0,e,!0),r=n+16|0,e=t.getInt32(
r+4|0,!0),a=u+16|0,t.setInt32(a,t.getInt32(r,!0),!0),t.setInt32(a+4|0,e,!0),a=t.getInt32(n+4|0,!0),t.setInt32(u,t.getInt32(n,!0),!0),t.setInt32(u+4|0,a,!0),a=n+8|0,r=t.getInt32(a+4|0,!0),t.setInt32(u+
8|0,t.getInt32(a,!0),!0),t.setInt32(u+12|0,r,!0);;){for(a=0;v=t.getInt32(((2-a&7)<<2)+u|0,!0),I=t.getInt32(((1-a&7)<<2)+u|0,!0),r=t.getInt32(((0-a&7)<<2)+u|0,!0),e=((3-a&7)<<2)+u|0,i=e,A=t.getInt32(e,
!0),g=(a|s)<<2,o=(7-a<<2)+u|0,e=t.getInt32(((4-a&7)<<2)+u|0,!0),w=(t.getInt32(g+10352|0,!0)+(t.getInt32(o,!0)+(((e&2047)<<21|(e&-2048)>>>11)^((e&63)<<26|(e&-64)>>>6)^((e&33554431)<<7|(e&-33554432)>>>25))|
0)|0)+t.getInt32(g+(u+32|0)|0,!0)|0,g=t.getInt32(((6-a&7)<<2)+u|0,!0),e=w+(e&(g^t.getInt32(((5-a&7)<<2)+u|0,!0))^g)|0,t.setInt32(i,A+e,!0),t.setInt32(o,e+(((I^v)&(r^I)^I)+(((r&4194303)<<10|(r&-4194304)>>>
22)^(((r&8191)<<19|(r&-8192)>>>13)^((r&3)<<30|(r&-4)>>>2)))|0),!0),a=a+1|0,(a|0)!=8;);if(a=s>>>0<56,s=s+8|0,!a)break}t.setInt32(n,t.getInt32(n,!0)+t.getInt32(u,!0),!0),t.setInt32(n+4|0,t.getInt32(n+4|
0,!0)+t.getInt32(u+4|0,!0),!0),t.setInt32(n+8|0,t.getInt32(n+8|0,!0)+t.getInt32(u+8|0,!0),!0),t.setInt32(n+12|0,t.getInt32(n+12|0,!0)+t.getInt32(u+12|0,!0),!0),t.setInt32(n+16|0,t.getInt32(n+16|0,!0)+
t.getInt32(u+16|0,!0),!0),t.setInt32(n+20|0,t.getInt32(n+20|0,!0)+t.getInt32(u+20|0,!0),!0),t.setInt32(n+24|0,t.getInt32(n+24|0,!0)+t.getInt32(u+24|0,!0),!0),t.setInt32(n+28|0,t.getInt32(n+28|0,!0)+t.
getInt32(u+28|0,!0),!0),_=u+288|0}m=c,Z(l);var L=[null,G];function N(){return f.byteLength/65536|0}function T(n){n=n|0;var a=N()|0,u=a+n|0;if(a<u&&u<65536){var e=new ArrayBuffer(x(u,65536)),r=new Int8Array(
e);r.set(h),h=new Int8Array(e),p=new Int16Array(e),U=new Int32Array(e),c=new Uint8Array(e),y=new Uint16Array(e),M=new Uint32Array(e),E=new Float32Array(e),t=new DataView(e),f=e,m=c}return a}return{memory:Object.
create(Object.prototype,{grow:{value:T},buffer:{get:function(){return f}}}),__stack_pointer:{get value(){return _},set value(n){_=n}},rk_base64_encode:R,rk_base64_decode:V,rk_base64_mask:q,rk_compare_bytes:K,
rk_fingerprint:O,__heap_base:{get value(){return P},set value(n){P=n}}}}return{exports:Q({}),stack:10240}}export{et as default};
