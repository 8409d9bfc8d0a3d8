package movetext

import (
	"strings"

	"slidesolver/internal/puzzle/sliding"
)

// ReadOrder reads each of the four directions once, as in "ULRD" or "up, left, right, down".
func ReadOrder(text string) (order sliding.Order, ok bool) {
	const separators = " ,;>-"
	for i := range order {
		if order[i], text, ok = cutDirection(strings.TrimLeft(text, separators)); !ok {
			return sliding.Order{}, false
		}
	}
	return order, strings.TrimLeft(text, separators) == "" && order.IsValid()
}
