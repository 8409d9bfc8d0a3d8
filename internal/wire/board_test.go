package wire

import (
	"testing"

	"github.com/go-json-experiment/json/jsontext"
)

func TestOnlyEqualRowsOfEachNumberArePlain(t *testing.T) {
	for list, want := range map[string]string{
		"[[0]]": "0", "[[2,0,1]]": "2 0 1", "[[1],[0]]": "1/0", "[ [3, 1] ,\r\n\t[0 , 2] ]": "3 1/0 2",
		"[[11,10,9,8,7,6],[5,4,3,2,1,0]]": "11 10 9 8 7 6/5 4 3 2 1 0",
		"[]":                              "", "[[]]": "", "[[],[0]]": "", "[[0,1],[]]": "", "[[0],[1,2]]": "", "[[0,1],[2]]": "", "[0,1,2,3]": "", "[[0,1],2,3]": "", "[[[0]]]": "",
		"[[1,1]]": "", "[[1,2]]": "", "[[10,0]]": "", "[[-1,0]]": "", "[[1.0,0]]": "", "[[1e0,0]]": "", `[["1",0]]`: "", "[[1,null]]": "",
		"[[4294967297,0]]": "",
	} {
		if board, isPlain := plainRows(jsontext.Value(list)); isPlain != (want != "") || isPlain && board.String() != want {
			t.Errorf("%s gave %v, %v, want %q", list, board.Tiles, isPlain, want)
		}
	}
}
