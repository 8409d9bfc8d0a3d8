package wire

import (
	"strings"
	"testing"

	"slidesolver/internal/solver"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

func TestToUTF8(t *testing.T) {
	const text = "Rätsel 🧩\r\n1\t2\r\n3\t0\r\n"
	for name, format := range map[string]encoding.Encoding{
		"UTF-8":             unicode.UTF8,
		"UTF-8 with a mark": unicode.UTF8BOM,
		"UTF-16LE":          unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":          unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		data, err := format.NewEncoder().Bytes([]byte(text))
		if got := string(ToUTF8(data)); err != nil || got != text {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestWindows1252IsRead(t *testing.T) {
	for saved, want := range map[string]string{
		"R\xe9my \x93\x80\x94": "Rémy “€”", "Rémy\nR\xe9my": "Rémy\nRémy", "\uFEFF\xc4": "Ä", "1\xa02\n\x96\xa03": "1\u00a02\n–\u00a03",
		strings.Repeat("\x80", 9999): strings.Repeat("€", 9999),
	} {
		if got := ToUTF8([]byte(saved)); string(got) != want || int64(cap(got)) > ToUTF8Cost([]byte(saved)) {
			t.Errorf("%.40q gave %.40q in %d bytes", saved, got, cap(got))
		}
	}
	if request, err := Sliding.Read(Input{Body: ToUTF8([]byte("1\xa02\n\x96\xa03"))}, roomy); err != nil || request.Puzzle.(solver.Sliding).Start.String() != "1 2/0 3" {
		t.Errorf("got %+v, %v", request, err)
	}
}

func TestOtherEncodingsAreRefusedByName(t *testing.T) {
	for _, body := range []string{"1\x00 \x002\x00\n\x000\x00 \x003\x00", "\xff\xfe\x00\x001\x00\x00\x002\x00\x00\x00"} {
		if _, err := Sliding.Read(Input{Body: ToUTF8([]byte(body))}, roomy); err == nil || !strings.Contains(err.Error(), "neither UTF-8") {
			t.Errorf("%q gave %v", body, err)
		}
	}
}

func TestAPuzzlesKindComesFromItsCells(t *testing.T) {
	for body, want := range map[string]*Puzzle{
		"# a solvable one\n3\n2 3 6\n0 4 5\n7 1 8": Sliding, "B W\n2 3 6\n0 4 5\n7 1 7": Sliding, "0,1,2\n3,b,4\n5,6,7": Sliding,
		"# black and white\n": Sliding, "b\n1 2\n0 3": Sliding,
		"# 1 2 3\nBBB_WWW": BlackWhite, "BBBWWW": BlackWhite, "1 2 3\nB _ W": BlackWhite, `{"board": ["B", null, "W"]}`: BlackWhite,
	} {
		if got := GuessPuzzle(Input{Body: []byte(body)}); got != want {
			t.Errorf("%q is taken for %s", body, got.Name)
		}
	}
}
