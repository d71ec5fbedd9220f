// Generated from core-c by npm run build:wasm.
function Xt(){for(var V,p=new Uint8Array(123),H=25;H>=0;--H)p[48+H]=52+H,p[65+H]=H,p[97+H]=26+H;p[43]=62,p[47]=63;function jt(m,f,_){for(var Y,z,y=0,x=f,J=_.length,Z=f+(J*3>>2)-(_[J-2]=="=")-(_[J-1]==
"=");y<J;y+=4)Y=p[_.charCodeAt(y+1)],z=p[_.charCodeAt(y+2)],m[x++]=p[_.charCodeAt(y)]<<2|Y>>4,x<Z&&(m[x++]=Y<<4|z>>2),x<Z&&(m[x++]=z<<6|p[_.charCodeAt(y+3)]);return m}function xt(m){jt(V,16384,"AQAAAA\
AAAACCgAAAAAAAAIqAAAAAAACAAIAAgAAAAICLgAAAAAAAAAEAAIAAAAAAgYAAgAAAAIAJgAAAAAAAgIoAAAAAAAAAiAAAAAAAAAAJgACAAAAAAAoAAIAAAAAAi4AAgAAAAACLAAAAAAAAgImAAAAAAACAA4AAAAAAAIACgAAAAAAAgIAAAAAAAACACoAAAAAAAAAKAA\
CAAAAAgIGAAIAAAACAgIAAAAAAAIABAACAAAAAAAiAAIAAAACAiEioiA==")}function Lt(m,f,_){if(m=m>>>0,_=_>>>0,m+_>V.length)throw"trap: invalid memory.fill";V.fill(f,m,m+_)}function Ft(m,f,_){V.copyWithin(m,f,f+_)}
function dt(m){var f=new ArrayBuffer(65536),_=new Int8Array(f),Y=new Int16Array(f),z=new Int32Array(f),y=new Uint8Array(f),x=new Uint16Array(f),J=new Uint32Array(f),Z=new Float32Array(f),t=new DataView(
f),qt=Math.imul,Gt=Math.fround,Kt=Math.abs,Qt=Math.clz32,Rt=Math.min,St=Math.max,Wt=Math.floor,Yt=Math.ceil,zt=Math.trunc,Nt=Math.sqrt,j=16384,vt=16592;function lt(r){var e=0,n=0,A=0,u=0,a=0,I=0,g=0,s=0,
i=0,o=0,c=0,h=0,v=0,l=0,w=0,M=0,k=0,C=0,b=0,U=0,E=0,P=0,L=0,F=0,d=0,q=0,D=0,O=0,G=0,K=0,Q=0,R=0,S=0,W=0,N=0,X=0,T=0,B=0,$=0,tt=0,et=0,rt=0,nt=0,At=0,ut=0,It=0,gt=0,at=0,st=0,it=0,ot=0,ct=0,ht=0,_t=0,ft=0,
wt=0,mt=0,yt=0,Mt=0,kt=0,Ct=0,bt=0,pt=0,Ut=0,Et=0,Pt=0,Ht=0;for(T=j-208|0,j=T,L=t.getInt32(r+192|0,!0)^(t.getInt32(r+152|0,!0)^(t.getInt32(r+112|0,!0)^(t.getInt32(r+72|0,!0)^t.getInt32(r+32|0,!0)))),N=
t.getInt32(r+196|0,!0)^(t.getInt32(r+156|0,!0)^(t.getInt32(r+116|0,!0)^(t.getInt32(r+76|0,!0)^t.getInt32(r+36|0,!0)))),w=t.getInt32(r+184|0,!0)^(t.getInt32(r+144|0,!0)^(t.getInt32(r+104|0,!0)^(t.getInt32(
r+64|0,!0)^t.getInt32(r+24|0,!0)))),F=t.getInt32(r+188|0,!0)^(t.getInt32(r+148|0,!0)^(t.getInt32(r+108|0,!0)^(t.getInt32(r+68|0,!0)^t.getInt32(r+28|0,!0)))),v=t.getInt32(r+176|0,!0)^(t.getInt32(r+136|
0,!0)^(t.getInt32(r+96|0,!0)^(t.getInt32(r+56|0,!0)^t.getInt32(r+16|0,!0)))),d=t.getInt32(r+180|0,!0)^(t.getInt32(r+140|0,!0)^(t.getInt32(r+100|0,!0)^(t.getInt32(r+60|0,!0)^t.getInt32(r+20|0,!0)))),l=
t.getInt32(r+168|0,!0)^(t.getInt32(r+128|0,!0)^(t.getInt32(r+88|0,!0)^(t.getInt32(r+48|0,!0)^t.getInt32(r+8|0,!0)))),q=t.getInt32(r+172|0,!0)^(t.getInt32(r+132|0,!0)^(t.getInt32(r+92|0,!0)^(t.getInt32(
r+52|0,!0)^t.getInt32(r+12|0,!0)))),M=t.getInt32(r,!0),g=M^(t.getInt32(r+160|0,!0)^(t.getInt32(r+120|0,!0)^(t.getInt32(r+40|0,!0)^t.getInt32(r+80|0,!0)))),X=t.getInt32(r+4|0,!0),o=X^(t.getInt32(r+164|
0,!0)^(t.getInt32(r+124|0,!0)^(t.getInt32(r+44|0,!0)^t.getInt32(r+84|0,!0)))),u=T;_t=r,A=t.getInt32(r+96|0,!0),k=t.getInt32(r+100|0,!0),n=t.getInt32(r+144|0,!0),c=t.getInt32(r+148|0,!0),a=g,h=a<<1,O=((o&
2147483647)<<1|a>>>31)^F,e=O^t.getInt32(r+196|0,!0),G=((o&-2147483648)>>>31|h)^w,a=G^t.getInt32(r+192|0,!0),h=a<<14|(e&-262144)>>>18,i=(e&262143)<<14|a>>>18,B=i,I=o,a=v,C=(a<<1|(d&-2147483648)>>>31)^g,
s=C^t.getInt32(r+48|0,!0),K=((d&2147483647)<<1|a>>>31)^I,I=K^t.getInt32(r+52|0,!0),a=(s&1048575)<<12,o=(I&1048575)<<12|(s&-1048576)>>>20,g=I>>>20|a,Q=g,a=l,R=(a<<1|(q&-2147483648)>>>31)^L,M=M^R,I=N,S=
I^((q&2147483647)<<1|a>>>31),e=X^S,U=e,e=(e^-1)&g^i,ft=e,tt=(M^-1)&o^h,t.setInt32(u+32|0,tt,!0),t.setInt32(u+36|0,e,!0),g=n,s=c,n=L,c=n<<1,E=((I&2147483647)<<1|n>>>31)^d,e=E^s,a=e,P=((I&-2147483648)>>>
31|c)^v,n=P^g,I=n<<21,c=(e&2047)<<21|n>>>11,e=c^(i^-1)&U,wt=e,v=(a&-2048)>>>11|I,et=v^(h^-1)&M,t.setInt32(u+24|0,et,!0),t.setInt32(u+28|0,e,!0),s=A,n=w,i=n<<1,b=((F&2147483647)<<1|n>>>31)^q,A=b^k,W=((F&
-2147483648)>>>31|i)^l,a=W^s,n=(a&2097151)<<11,e=A>>>21|0,A=(A&2097151)<<11|(a&-2097152)>>>21,rt=A^(v^-1)&h,n=e|n,e=n^(c^-1)&B,mt=e,t.setInt32(u+16|0,rt,!0),t.setInt32(u+20|0,e,!0),e=(n^-1)&c^Q,yt=e,nt=
(A^-1)&v^o,t.setInt32(u+8|0,nt,!0),t.setInt32(u+12|0,e,!0),e=$<<3,M=M^(t.getInt32(e+16384|0,!0)^(o^-1)&A),e=U^(t.getInt32(e+16388|0,!0)^(Q^-1)&n),X=e,t.setInt32(u,M,!0),t.setInt32(u+4|0,e,!0),o=t.getInt32(
r+80|0,!0),k=t.getInt32(r+84|0,!0),g=t.getInt32(r+128|0,!0),c=t.getInt32(r+132|0,!0),a=t.getInt32(r+176|0,!0)^W,n=(a&7)<<29,A=t.getInt32(r+180|0,!0)^b,e=A>>>3|0,s=(A&7)<<29|(a&-8)>>>3,I=e|n,v=I,n=t.getInt32(
r+72|0,!0)^G,e=t.getInt32(r+76|0,!0)^O,a=n<<20|(e&-4096)>>>12,A=(e&4095)<<20|n>>>12,l=A,n=t.getInt32(r+24|0,!0)^P,e=t.getInt32(r+28|0,!0)^E,w=n<<28|(e&-16)>>>4,e=(e&15)<<28|n>>>4,h=e,e=(e^-1)&A^I,Mt=e,
At=(w^-1)&a^s,t.setInt32(u+72|0,At,!0),t.setInt32(u+76|0,e,!0),I=g^C,e=(I&524287)<<13,g=0,n=e,A=c^K,e=A>>>19|0,i=(A&524287)<<13|(I&-524288)>>>19|g,ut=i^(s^-1)&w,g=e|n,e=g^(v^-1)&h,kt=e,t.setInt32(u+64|
0,ut,!0),t.setInt32(u+68|0,e,!0),e=k^S,A=e,n=o^R,I=n<<3,n=(e&536870911)<<3|n>>>29,e=n^(g^-1)&v,Ct=e,A=(A&-536870912)>>>29|I,It=A^(i^-1)&s,t.setInt32(u+56|0,It,!0),t.setInt32(u+60|0,e,!0),e=(n^-1)&g^l,
bt=e,gt=(A^-1)&i^a,t.setInt32(u+48|0,gt,!0),t.setInt32(u+52|0,e,!0),e=(l^-1)&n^h,pt=e,at=(a^-1)&A^w,t.setInt32(u+40|0,at,!0),t.setInt32(u+44|0,e,!0),o=t.getInt32(r+104|0,!0),k=t.getInt32(r+108|0,!0),g=
t.getInt32(r+152|0,!0),c=t.getInt32(r+156|0,!0),n=t.getInt32(r+160|0,!0)^R,e=t.getInt32(r+164|0,!0)^S,s=n<<18|(e&-16384)>>>14,I=(e&16383)<<18|n>>>14,v=I,n=t.getInt32(r+56|0,!0)^W,e=t.getInt32(r+60|0,!0)^
b,a=n<<6|(e&-67108864)>>>26,A=(e&67108863)<<6|n>>>26,l=A,n=t.getInt32(r+8|0,!0)^C,e=t.getInt32(r+12|0,!0)^K,w=n<<1|(e&-2147483648)>>>31,e=(e&2147483647)<<1|n>>>31,h=e,e=(e^-1)&A^I,N=e,L=(w^-1)&a^s,t.setInt32(
u+112|0,L,!0),t.setInt32(u+116|0,e,!0),e=c^O,A=e,n=g^G,I=n<<8,g=(e&16777215)<<8|n>>>24,e=g^(v^-1)&h,Ut=e,i=(A&-16777216)>>>24|I,st=i^(s^-1)&w,t.setInt32(u+104|0,st,!0),t.setInt32(u+108|0,e,!0),e=k^E,A=
e,n=o^P,I=n<<25,n=(e&127)<<25|n>>>7,e=n^(g^-1)&v,Et=e,A=(A&-128)>>>7|I,it=A^(i^-1)&s,t.setInt32(u+96|0,it,!0),t.setInt32(u+100|0,e,!0),e=(n^-1)&g^l,Pt=e,ot=(A^-1)&i^a,t.setInt32(u+88|0,ot,!0),t.setInt32(
u+92|0,e,!0),e=(l^-1)&n^h,B=e,Q=(a^-1)&A^w,t.setInt32(u+80|0,Q,!0),t.setInt32(u+84|0,e,!0),o=t.getInt32(r+88|0,!0),k=t.getInt32(r+92|0,!0),g=t.getInt32(r+136|0,!0),c=t.getInt32(r+140|0,!0),a=t.getInt32(
r+184|0,!0)^P,n=(a&255)<<24,A=t.getInt32(r+188|0,!0)^E,e=A>>>8|0,s=(A&255)<<24|(a&-256)>>>8,I=e|n,l=I,a=t.getInt32(r+40|0,!0)^R,n=(a&268435455)<<4,A=t.getInt32(r+44|0,!0)^S,e=A>>>28|0,a=(A&268435455)<<
4|(a&-268435456)>>>28,A=e|n,U=A,n=t.getInt32(r+32|0,!0)^G,e=t.getInt32(r+36|0,!0)^O,D=n<<27|(e&-32)>>>5,e=(e&31)<<27|n>>>5,h=e,e=(e^-1)&A^I,F=e,w=(D^-1)&a^s,t.setInt32(u+152|0,w,!0),t.setInt32(u+156|0,
e,!0),e=c^b,A=e,n=g^W,I=n<<15,g=(e&131071)<<15|n>>>17,e=g^(l^-1)&h,v=e,i=(A&-131072)>>>17|I,ct=i^(s^-1)&D,t.setInt32(u+144|0,ct,!0),t.setInt32(u+148|0,e,!0),e=k^K,A=e,n=o^C,I=n<<10,n=(e&4194303)<<10|n>>>
22,e=n^(g^-1)&l,d=e,A=(A&-4194304)>>>22|I,ht=A^(i^-1)&s,t.setInt32(u+136|0,ht,!0),t.setInt32(u+140|0,e,!0),e=(n^-1)&g^U,q=e,l=(A^-1)&i^a,t.setInt32(u+128|0,l,!0),t.setInt32(u+132|0,e,!0),e=(U^-1)&n^h,
Ht=e,U=(a^-1)&A^D,t.setInt32(u+120|0,U,!0),t.setInt32(u+124|0,e,!0),o=t.getInt32(r+112|0,!0),k=t.getInt32(r+116|0,!0),g=t.getInt32(r+120|0,!0),c=t.getInt32(r+124|0,!0),n=t.getInt32(r+168|0,!0)^C,e=t.getInt32(
r+172|0,!0)^K,s=n<<2|(e&-1073741824)>>>30,I=(e&1073741823)<<2|n>>>30,a=t.getInt32(r+64|0,!0)^P,n=(a&511)<<23,A=t.getInt32(r+68|0,!0)^E,e=A>>>9|0,a=(A&511)<<23|(a&-512)>>>9,A=e|n,P=A,n=t.getInt32(r+20|
0,!0)^b,i=t.getInt32(r+16|0,!0)^W,r=(i&3)<<30,C=(n&3)<<30|(i&-4)>>>2,r=n>>>2|r,E=r,r=(r^-1)&A^I,h=r,i=(C^-1)&a^s,t.setInt32(u+192|0,i,!0),t.setInt32(u+196|0,r,!0),A=g^R,r=(A&8388607)<<9,n=c^S,e=n>>>23|
0,b=(n&8388607)<<9|(A&-8388608)>>>23,D=b^(s^-1)&C,c=r|e,r=c^(I^-1)&E,g=r,t.setInt32(u+184|0,D,!0),t.setInt32(u+188|0,r,!0),A=o^G,r=(A&33554431)<<7,n=k^O,e=n>>>25|0,o=(n&33554431)<<7|(A&-33554432)>>>25,
s=o^(b^-1)&s,e=r|e,r=e^(c^-1)&I,I=r,t.setInt32(u+176|0,s,!0),t.setInt32(u+180|0,r,!0),r=(e^-1)&c^P,A=r,n=(o^-1)&b^a,t.setInt32(u+168|0,n,!0),t.setInt32(u+172|0,r,!0),r=(a^-1)&o^C,t.setInt32(u+160|0,r,
!0),e=(P^-1)&e^E,t.setInt32(u+164|0,e,!0),L=i^(w^(L^(tt^At))),N=h^(F^(N^(ft^Mt))),w=D^(ct^(st^(ut^et))),F=g^(v^(Ut^(wt^kt))),v=s^(ht^(it^(rt^It))),d=I^(d^(Et^(mt^Ct))),l=n^(l^(ot^(nt^gt))),q=A^(q^(Pt^
(yt^bt))),g=r^(U^(Q^(M^at))),o=e^(Ht^(B^(X^pt))),r=u,u=_t,$=$+1|0,($|0)!=24;);j=T+208|0}function Dt(r,e,n,A,u,a){var I=0,g=0,s=0,i=0,o=0,c=0,h=0,v=0,l=0,w=0,M=0;if(i=j-208|0,j=i,Lt(i,0,200),A>>>0>=u>>>
0)for(h=u&8,I=u>>>3|0,v=I&536870910,w=(I|0)==1;;){t:{if(u>>>0<8)break t;if(I=0,s=0,!w)for(;o=I<<3,g=o+i|0,l=t.getInt32(g,!0),c=n+o|0,M=t.getInt32(c,!0),c=t.getInt32(g+4|0,!0)^t.getInt32(c+4|0,!0),t.setInt32(
g,l^M,!0),t.setInt32(g+4|0,c,!0),g=o|8,o=g+i|0,l=t.getInt32(o,!0),g=n+g|0,c=t.getInt32(g,!0),g=t.getInt32(o+4|0,!0)^t.getInt32(g+4|0,!0),t.setInt32(o,c^l,!0),t.setInt32(o+4|0,g,!0),I=I+2|0,s=s+2|0,(v|
0)!=(s|0););if(!h)break t;s=I<<3,I=s+i|0,o=t.getInt32(I,!0),s=n+s|0,g=t.getInt32(s,!0),s=t.getInt32(I+4|0,!0)^t.getInt32(s+4|0,!0),t.setInt32(I,g^o,!0),t.setInt32(I+4|0,s,!0)}if(n=n+u|0,lt(i),A=A-u|0,
!(u>>>0<=A>>>0))break}if(A>>>0>=8)for(o=A>>>3|0,I=0;g=I<<3,s=g+i|0,h=t.getInt32(s,!0),g=n+g|0,v=t.getInt32(g,!0),g=t.getInt32(s+4|0,!0)^t.getInt32(g+4|0,!0),t.setInt32(s,h^v,!0),t.setInt32(s+4|0,g,!0),
I=I+1|0,(o|0)!=(I|0););if(I=A&-8,(I|0)!=(A|0))for(;s=I+i|0,_[s|0]=y[s|0]^y[n+I|0],I=I+1|0,I>>>0<A>>>0;);if(n=A+i|0,_[n|0]=y[n|0]^a,n=(u+i|0)-1|0,_[n|0]=y[n|0]^128,e)for(;lt(i),n=e>>>0<u>>>0?e:u,n&&Ft(
r,i,n),r=r+n|0,e=e-n|0,!!e;);j=i+208|0}function Vt(r,e,n,A,u){return r=r|0,e=e|0,n=n|0,A=A|0,u=u|0,Dt(e,n,A,u,y[r+16576|0],r>>>0<2?6:31),0}V=y,xt(m);function Jt(){return f.byteLength/65536|0}function Ot(r){
r=r|0;var e=Jt()|0,n=e+r|0;if(e<n&&n<65536){var A=new ArrayBuffer(qt(n,65536)),u=new Int8Array(A);u.set(_),_=new Int8Array(A),Y=new Int16Array(A),z=new Int32Array(A),y=new Uint8Array(A),x=new Uint16Array(
A),J=new Uint32Array(A),Z=new Float32Array(A),t=new DataView(A),f=A,V=y}return e}return{memory:Object.create(Object.prototype,{grow:{value:Ot},buffer:{get:function(){return f}}}),__stack_pointer:{get value(){
return j},set value(r){j=r}},rk_hash:Vt,__heap_base:{get value(){return vt},set value(r){vt=r}}}}return{exports:dt({}),stack:16384}}export{Xt as default};
