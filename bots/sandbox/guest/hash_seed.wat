;; Sets PYTHONHASHSEED=0 before CPython starts.
;;
;; Otherwise each build would hash strings its own way, and a bot that loops over a set of strings
;; would play differently on its author's machine and on the site. componentize-py has no option for
;; the guest's environment, but it links any shared library on the Python path and runs its
;; initialiser first.
(module
  (@dylink.0 (mem-info (memory 32 0)) (needed "libc.so"))
  (import "env" "memory" (memory 1))
  (import "env" "__memory_base" (global $text i32))
  (import "env" "setenv" (func $setenv (param i32 i32 i32) (result i32)))
  (data (global.get $text) "PYTHONHASHSEED\00" "0\00")
  (func (export "_initialize")
    (drop
      (call $setenv
        (global.get $text)
        (i32.add (global.get $text) (i32.const 15))
        (i32.const 1)))))
