;; Sets CPython's environment before it starts, so that every build of the sandbox is the same.
;;
;; Without PYTHONHASHSEED each build would hash strings its own way, and a bot that loops over a set
;; of them would play differently on its author's machine and on the site. PYTHONPATH leads to
;; boot.py. componentize-py has no option for either, but it links any shared library that it finds
;; beside the sources, and runs its initialiser first.
(module
  (@dylink.0 (mem-info (memory 64 0)) (needed "libc.so"))
  (import "env" "memory" (memory 1))
  (import "env" "__memory_base" (global $text i32))
  (import "env" "setenv" (func $setenv (param i32 i32 i32) (result i32)))
  ;; Four texts of 16 bytes each.
  (data (global.get $text)
    "PYTHONHASHSEED\00 " "0\00              "
    "PYTHONPATH\00     " "/0/boot.zip\00    ")
  (func $set (param $offset i32)
    (local.set $offset (i32.add (global.get $text) (local.get $offset)))
    (drop
      (call $setenv
        (local.get $offset)
        (i32.add (local.get $offset) (i32.const 16))
        (i32.const 1))))
  (func (export "_initialize")
    (call $set (i32.const 0))
    (call $set (i32.const 32))))
