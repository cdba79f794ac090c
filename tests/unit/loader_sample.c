// An object file with code, data, and both kinds of undefined symbol.
#include <string.h>

int supplied(int);

int counter = 40;

int fill_and_count(char* bytes, size_t size) {
  memset(bytes, 'x', size);
  return supplied(++counter);
}
