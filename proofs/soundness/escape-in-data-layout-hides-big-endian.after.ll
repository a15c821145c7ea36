target datalayout = "m:e\2DE"
define i8 @f(ptr %p) {
  store i32 1, ptr %p
  %r = load i8, ptr %p
  ret i8 %r
  }
