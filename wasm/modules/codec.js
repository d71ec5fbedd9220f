// Generated from core-c by npm run build:wasm.
function et(){for(var x,k=new Uint8Array(123),b=25;b>=0;--b)k[48+b]=52+b,k[65+b]=b,k[97+b]=26+b;k[43]=62,k[47]=63;function F(h,_,M){for(var p,c,m=0,y=_,E=M.length,H=_+(E*3>>2)-(M[E-2]=="=")-(M[E-1]=="\
=");m<E;m+=4)p=k[M.charCodeAt(m+1)],c=k[M.charCodeAt(m+2)],h[y++]=k[M.charCodeAt(m)]<<2|p>>4,y<H&&(h[y++]=p<<4|c>>2),y<H&&(h[y++]=c<<6|k[M.charCodeAt(m+3)]);return h}function R(h){F(x,10656,"QQAZYRoZM\
DQJKz4ALz8AQQAZYRoZMDQJLT4AXz8AAAAgAAAAQAAAANApAAABAAAAZ+YJaoWuZ7ty8248OvVPpX9SDlGMaAWbq9mDHxnN4Fs="),F(x,10768,"mC+KQpFEN3HP+8C1pdu16VvCVjnxEfFZpII/ktVeHKuYqgfYAVuDEr6FMSTDfQxVdF2+cv6x3oCnBtybdPGbwcF\
pm+SGR77vxp3BD8yhDCRvLOktqoR0StypsFzaiPl2UlE+mG3GMajIJwOwx39Zv/ML4MZHkafVUWPKBmcpKRSFCrcnOCEbLvxtLE0TDThTVHMKZbsKanYuycKBhSxykqHov6JLZhqocItLwqNRbMcZ6JLRJAaZ1oU1DvRwoGoQFsGkGQhsNx5Md0gntbywNLMMHDlKqth\
OT8qcW/NvLmjugo90b2OleBR4yIQIAseM+v++kOtsUKT3o/m+8nhxxg==")}function D(h){const _=new Int8Array(h),M=new Int16Array(h),p=new Int32Array(h),c=new Uint8Array(h),m=new Uint16Array(h),y=new Uint32Array(h),
E=new Float32Array(h),H=new Float64Array(h),d=Math.imul,j=Math.fround,J=Math.abs,S=Math.clz32,Y=Math.min,W=Math.max,z=Math.floor,X=Math.ceil,$=Math.trunc,tt=Math.sqrt,t=new DataView(h);function q(r,s,u){
c.copyWithin(r,s,s+u)}function Z(r,s,u){if(r=r>>>0,u=u>>>0,r+u>c.length)throw new RangeError("trap: invalid memory.fill");c.fill(s,r,r+u)}var l=10240,C=11024;function K(r,s,u,e){r=r|0,s=s|0,u=u|0,e=e|
0;var n=0,I=0,g=0,a=0,i=0,o=0,f=0,A=0,w=0,U=0;if(s)for(g=l-16|0,w=d(r,15)+10656|0;;){for(n=0,a=0,r=e;a=c[r|0]|a<<8,I=3,r=r+1|0,n=n+1|0,(n|0)!=3;);for(;;){for(o=I,I=a>>>d(I,6)&63,n=0,r=0;t.setInt32(g+8|
0,0,!0),i=t.getInt32(g+8|0,!0),t.setInt32(g+12|0,0,!0),U=n,n=r+w|0,f=c[n+1|0],A=I-f|0,n=U|A+c[n|0]&(t.getInt32(g+12|0,!0)^(((c[n+2|0]+(f-I|0)|A)^i)>>>31|0)-1),i=r>>>0<12,r=r+3|0,!!i;);if(_[u|0]=n,I=o-
1|0,u=u+1|0,!o)break}if(e=e+3|0,s=s-1|0,!s)break}return 0}function T(r,s,u,e){r=r|0,s=s|0,u=u|0,e=e|0;var n=0,I=0,g=0,a=0,i=0,o=0,f=0,A=0,w=0,U=0,Q=0;if(s)for(g=l-16|0,w=d(r,15)+10656|0;;){for(a=0,i=0,
n=e;;){for(o=c[n|0],U=o- -64|0,f=0,r=0;t.setInt32(g+8|0,0,!0),Q=t.getInt32(g+8|0,!0),t.setInt32(g+12|0,0,!0),A=r+w|0,I=c[A|0],f=c[A+1|0]+(U-I|0)&(t.getInt32(g+12|0,!0)^(((c[A+2|0]+(I-o|0)|o-I)^Q)>>>31|
0)-1)|f,I=r>>>0<12,r=r+3|0,!!I;);if(i=f&63|i<<6,n=n+1|0,a=a+1|0,(a|0)==4)break}for(r=2;n=r,_[u|0]=i>>>(r<<3),r=r-1|0,u=u+1|0,!!n;);if(e=e+4|0,s=s-1|0,!s)break}return 0}function V(r,s,u,e){r=r|0,s=s|0,
u=u|0,e=e|0;var n=0,I=0,g=0,a=0,i=0,o=0,f=0,A=0,w=0;if(s)for(n=l-16|0,f=d(r,15)+10656|0;;){for(I=c[e+a|0],A=I- -64|0,i=0,r=0;t.setInt32(n+12|0,0,!0),w=t.getInt32(n+12|0,!0),t.setInt32(n+12|0,0,!0),o=r+
f|0,g=c[o|0],i=c[o+1|0]+(A-g|0)&(t.getInt32(n+12|0,!0)^(((c[o+2|0]+(g-I|0)|I-g)^w)>>>31|0)-1)|i,g=r>>>0<12,r=r+3|0,!!g;);if(t.setInt32(n+12|0,0,!0),r=t.getInt32(n+12|0,!0),t.setInt32(n+12|0,0,!0),_[u+
a|0]=(t.getInt32(n+12|0,!0)^((r^(i+-64|127-i))>>>31|0)-1)&(I^65)^I,a=a+1|0,(a|0)==(s|0))break}return 0}function N(r,s,u){r=r|0,s=s|0,u=u|0;var e=0,n=0,I=0,g=0,a=0;if(r>>>0>7)for(e=8;a=u+n|0,n=s+n|0,I=
I|t.getInt32(a,!0)^t.getInt32(n,!0),g=g|t.getInt32(a+4|0,!0)^t.getInt32(n+4|0,!0),n=e,e=e+8|0,e>>>0<=r>>>0;);if(r>>>0>n>>>0)for(;I=c[u+n|0]^c[s+n|0]|I,n=n+1|0,(n|0)!=(r|0););return e=l-16|0,t.setInt32(
e+8|0,0,!0),t.setInt32(e+12|0,0,!0),r=t.getInt32(e+12|0,!0),t.setInt32(e+8|0,0,!0),t.setInt32(e+12|0,0,!0),t.setInt32(e+4|0,(t.getInt32(e+8|0,!0)^((0-(g+((I|0)!=0)|0)|g)^r)>>>31)&1,!0),t.getInt32(e+4|
0,!0)}function O(r,s,u){r=r|0,s=s|0,u=u|0;var e=0,n=0,I=0,g=0,a=0,i=0,o=0;if(n=l-208|0,l=n,a=p[2674],I=a+56|0,g=t.getInt32(I+4|0,!0),e=n+56|0,t.setInt32(e,t.getInt32(I,!0),!0),t.setInt32(e+4|0,g,!0),I=
a+48|0,g=t.getInt32(I+4|0,!0),e=n+48|0,t.setInt32(e,t.getInt32(I,!0),!0),t.setInt32(e+4|0,g,!0),I=a+40|0,g=t.getInt32(I+4|0,!0),e=n+40|0,t.setInt32(e,t.getInt32(I,!0),!0),t.setInt32(e+4|0,g,!0),I=a+32|
0,g=t.getInt32(I+4|0,!0),e=n+32|0,t.setInt32(e,t.getInt32(I,!0),!0),t.setInt32(e+4|0,g,!0),I=a+24|0,g=t.getInt32(I+4|0,!0),e=n+24|0,t.setInt32(e,t.getInt32(I,!0),!0),t.setInt32(e+4|0,g,!0),I=a+16|0,g=
t.getInt32(I+4|0,!0),e=n+16|0,t.setInt32(e,t.getInt32(I,!0),!0),t.setInt32(e+4|0,g,!0),I=a+8|0,g=t.getInt32(I+4|0,!0),e=n+8|0,t.setInt32(e,t.getInt32(I,!0),!0),t.setInt32(e+4|0,g,!0),e=t.getInt32(a+4|
0,!0),t.setInt32(n,t.getInt32(a,!0),!0),t.setInt32(n+4|0,e,!0),t.setInt32(n+204|0,0,!0),t.setInt32(n+200|0,10688,!0),t.setInt32(n+192|0,0,!0),t.setInt32(n+196|0,0,!0),u)for(o=t.getInt32(t.getInt32(n+200|
0,!0)+4|0,!0),I=n- -64|0,a=t.getInt32(n+192|0,!0);;){e=t.getInt32(n+200|0,!0),i=t.getInt32(e+4|0,!0)-1&a,a=o-i|0,g=u>>>0<a>>>0?u:a;t:{if((g|0)!=(o|0)){if(g&&q(I+i|0,s,g),u>>>0<a>>>0)break t;e=t.getInt32(
n+200|0,!0),i=I}else i=s;L[t.getInt32(e+12|0,!0)](n,i,t.getInt32(n+204|0,!0))}if(e=t.getInt32(n+196|0,!0),a=t.getInt32(n+192|0,!0)+g|0,e=e+(g>>>0>a>>>0|0)|0,t.setInt32(n+192|0,a,!0),t.setInt32(n+196|0,
e,!0),s=s+g|0,u=u-g|0,!u)break}return B(n,r),l=n+208|0,0}function B(r,s){var u=0,e=0,n=0,I=0,g=0,a=0,i=0,o=0,f=0,A=0;if(n=r- -64|0,e=t.getInt32(t.getInt32(r+200|0,!0)+4|0,!0),u=t.getInt32(r+192|0,!0)&
e-1,I=n+u|0,_[I|0]=128,g=e+(u^-1)|0,g&&Z(I+1|0,0,g),o=e>>>4|0,u>>>0>=e-(o<<1)>>>0&&(L[t.getInt32(t.getInt32(r+200|0,!0)+12|0,!0)](r,n,t.getInt32(r+204|0,!0)),Z(n,0,128)),g=(e+n|0)-8|0,u=t.getInt32(r+192|
0,!0),i=u<<27|u<<11&16711680,a=i,I=u>>>5|0,e=t.getInt32(r+196|0,!0),i=u>>>21|0,a=a|((I|e<<27)&65280|(i|e<<11)&255),t.setInt32(g,(I|e<<27)&-16777216|(i|e<<11)&16711680|(e>>>5&65280|(e<<3|u>>>29)>>>24)|
f,!0),t.setInt32(g+4|0,a|f,!0),L[t.getInt32(t.getInt32(r+200|0,!0)+12|0,!0)](r,n,t.getInt32(r+204|0,!0)),t.getUint32(t.getInt32(r+200|0,!0)|0,!0)>=8)for(a=0,o=(o|0)==8;e=a<<3,g=e+s|0,u=r+e|0,e=t.getInt32(
u,!0),I=0,u=t.getInt32(u+4|0,!0),n=o?e:u|I,e=o?u:e,u=n,i=u<<24|(u&65280)<<8,n=u&16711680,I=n>>>8|0,A=n<<24,n=u&-16777216,f=n>>>24|0,t.setInt32(g,A|n<<8|((e<<24|u>>>8)&-16777216|(e<<8|u>>>24)&16711680|
(e>>>8&65280|e>>>24)),!0),u=I|f|i,I=0,t.setInt32(g+4|0,u|(I|I),!0),a=a+1|0,a>>>0<t.getInt32(t.getInt32(r+200|0,!0)|0,!0)>>>3>>>0;);}function G(r,s,u){r=r|0,s=s|0,u=u|0;var e=0,n=0,I=0,g=0,a=0,i=0,o=0,
f=0,A=0,w=0;for(u=l-288|0,l=u;I=n<<2,e=t.getInt32(I+s|0,!0),t.setInt32(I+(u+32|0)|0,e<<24|(e&65280)<<8|(e>>>8&65280|e>>>24),!0),n=n+1|0,(n|0)!=16;);for(n=16,s=t.getInt32(u+32|0,!0);I=(u+32|0)+(n<<2)|0,
e=t.getInt32(I-8|0,!0),a=(t.getInt32(I-28|0,!0)+s|0)+((e<<13|e>>>19)^(e<<15|e>>>17)^e>>>10)|0,s=t.getInt32(I-60|0,!0),t.setInt32(I,a+((s<<14|s>>>18)^(s<<25|s>>>7)^s>>>3),!0),n=n+1|0,(n|0)!=64;);for(n=
r+24|0,e=t.getInt32(n+4|0,!0),s=u+24|0,t.setInt32(s,t.getInt32(n,!0),!0),t.setInt32(s+4|0,e,!0),n=r+16|0,e=t.getInt32(n+4|0,!0),s=u+16|0,t.setInt32(s,t.getInt32(n,!0),!0),t.setInt32(s+4|0,e,!0),s=t.getInt32(
r+4|0,!0),t.setInt32(u,t.getInt32(r,!0),!0),t.setInt32(u+4|0,s,!0),s=r+8|0,n=t.getInt32(s+4|0,!0),t.setInt32(u+8|0,t.getInt32(s,!0),!0),t.setInt32(u+12|0,n,!0);;){for(s=0;f=t.getInt32(((2-s&7)<<2)+u|0,
!0),I=t.getInt32(((1-s&7)<<2)+u|0,!0),n=t.getInt32(((0-s&7)<<2)+u|0,!0),e=((3-s&7)<<2)+u|0,a=e,A=t.getInt32(e,!0),g=(s|i)<<2,o=(7-s<<2)+u|0,e=t.getInt32(((4-s&7)<<2)+u|0,!0),w=(t.getInt32(g+10768|0,!0)+
(t.getInt32(o,!0)+((e<<21|e>>>11)^(e<<26|e>>>6)^(e<<7|e>>>25))|0)|0)+t.getInt32(g+(u+32|0)|0,!0)|0,g=t.getInt32(((6-s&7)<<2)+u|0,!0),e=w+(e&(g^t.getInt32(((5-s&7)<<2)+u|0,!0))^g)|0,t.setInt32(a,A+e,!0),
t.setInt32(o,e+(((I^f)&(n^I)^I)+((n<<10|n>>>22)^((n<<19|n>>>13)^(n<<30|n>>>2)))|0),!0),s=s+1|0,(s|0)!=8;);if(s=i>>>0<56,i=i+8|0,!s)break}t.setInt32(r,t.getInt32(r,!0)+t.getInt32(u,!0),!0),t.setInt32(r+
4|0,t.getInt32(r+4|0,!0)+t.getInt32(u+4|0,!0),!0),t.setInt32(r+8|0,t.getInt32(r+8|0,!0)+t.getInt32(u+8|0,!0),!0),t.setInt32(r+12|0,t.getInt32(r+12|0,!0)+t.getInt32(u+12|0,!0),!0),t.setInt32(r+16|0,t.getInt32(
r+16|0,!0)+t.getInt32(u+16|0,!0),!0),t.setInt32(r+20|0,t.getInt32(r+20|0,!0)+t.getInt32(u+20|0,!0),!0),t.setInt32(r+24|0,t.getInt32(r+24|0,!0)+t.getInt32(u+24|0,!0),!0),t.setInt32(r+28|0,t.getInt32(r+
28|0,!0)+t.getInt32(u+28|0,!0),!0),l=u+288|0}var L=[null,G];return{__stack_pointer:{set value(r){l=r-416}},rk_base64_encode:K,rk_base64_decode:T,rk_base64_mask:V,rk_compare_bytes:N,rk_fingerprint:O,__heap_base:{
get value(){return C},set value(r){C=r}}}}const v={buffer:new ArrayBuffer(327680),grow(h){const _=new Uint8Array(v.buffer.byteLength+h*65536);_.set(new Uint8Array(v.buffer)),v.buffer=_.buffer,Object.assign(
P,D(v.buffer))}};x=new Uint8Array(v.buffer),R();const P={memory:v,...D(v.buffer)};return{exports:P,stack:10656}}export{et as default};
