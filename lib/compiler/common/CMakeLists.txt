weft_library(weft_compiler_common SOURCES guard.cpp USES weft_llvm)
target_precompile_headers(weft_compiler_common PRIVATE <llvm/IR/IRBuilder.h> <llvm/IR/InstIterator.h>
                          <llvm/IR/IntrinsicInst.h> <llvm/IR/Module.h> <llvm/Analysis/LoopInfo.h> <llvm/IR/Dominators.h>)
