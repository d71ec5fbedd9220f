/* A template (see ../kernel.h): the signed family's butterflies. They have their own file because
 * code with a fixed schedule needs only these and the transform. */

RK_INLINE lanes sum(lanes a, lanes b, const field *f) {
    (void)f;
    return lanes_add(a, b);
}
RK_INLINE lanes difference(lanes a, lanes b, const field *f) {
    (void)f;
    return lanes_sub(a, b);
}

/* (a, b) <- (a + w * b, a - w * b): the bound grows by that of one product. */
RK_INLINE void forward_butterfly(lanes *a, lanes *b, twiddle w, bool reducing, const field *f) {
    const lanes u = reducing ? reduce(only_here(*a), f) : *a, t = multiply(*b, w, f);
    *a = lanes_add(u, t);
    *b = lanes_sub(u, t);
}

/* (a, b) <- (a + b, w * (a - b)): the bound doubles. */
RK_INLINE void inverse_butterfly(lanes *a, lanes *b, twiddle w, bool reducing, const field *f) {
    const lanes total = lanes_add(*a, *b);
    *b = multiply(lanes_sub(*a, *b), w, f);
    *a = reducing ? reduce(only_here(total), f) : total;
}
