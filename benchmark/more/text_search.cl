// Counts the places where a pattern matches, leaving at the first difference.
//! buffer text uchar 16777232 random
//! buffer pattern uchar 16 random
//! buffer found uint 17 result
//! launch search 16777216 256 text pattern found int:16
kernel void search(global const uchar *text, constant uchar *pattern, global uint *found, int length) {
    size_t at = get_global_id(0);
    int i = 0;
    while (i < length && (text[at + i] & 31) == (pattern[i] & 31)) i++;
    if (i >= 3) atomic_inc(&found[i]);
}
