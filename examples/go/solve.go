// go run solve.go

package main

// #cgo pkg-config: puzzles
// #include <stdlib.h>
// #include <puzzles.h>
import "C"

import (
	"errors"
	"fmt"
	"unsafe"
)

func minHoles(board string) (int, error) {
	text := C.CString(board)
	defer C.free(unsafe.Pointer(text))
	var report C.puzzles_error
	count := C.puzzles_block_min_holes(text, &report)
	if count < C.PUZZLES_IMPOSSIBLE {
		return 0, errors.New(C.GoString(&report.message[0]))
	}
	return int(count), nil
}

func loopover(board string) (string, error) {
	text := C.CString(board)
	defer C.free(unsafe.Pointer(text))
	var report C.puzzles_error
	moves := C.puzzles_loopover_solve(text, nil, nil, &report)
	if moves == nil {
		return "", errors.New(C.GoString(&report.message[0]))
	}
	defer C.puzzles_moves_free(moves)
	written := C.puzzles_moves_format(moves.items, moves.count, C.PUZZLES_NOTATION_LRUD, &report)
	if written == nil {
		return "", errors.New(C.GoString(&report.message[0]))
	}
	defer C.puzzles_string_free(written)
	return C.GoString(written), nil
}

func show(label string, answer any, err error) {
	if err != nil {
		label, answer = "error:", err
	}
	fmt.Println(label, answer)
}

func main() {
	holes, err := minHoles("b..$\n....\nHHHH\nHHHH")
	show("holes:", holes, err)
	for _, board := range []string{"DEABC\nFGHIJ\nKLMNO\nPQRST\nUVWXY", "AB\nC"} {
		moves, err := loopover(board)
		show("moves:", moves, err)
	}
}
