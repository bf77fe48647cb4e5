package memo_test

import (
	"strconv"
	"sync"
	"testing"

	"github.com/discocat-go/discocat/discocat/internal/memo"
)

func TestAKeyIsComputedOnce(t *testing.T) {
	calls := 0
	length := memo.Of(func(key string) int {
		calls++
		return len(key)
	})
	if got := [...]int{*length("ant"), *length(""), *length("ant"), *length("")}; got != [...]int{3, 0, 3, 0} || calls != 2 {
		t.Errorf("got %v in %d calls", got, calls)
	}
}

func TestMoreKeysThanFitStillGetTheirOwnValues(t *testing.T) {
	same := memo.Of(func(key string) string { return key })
	var group sync.WaitGroup
	for range 2 {
		group.Go(func() {
			for i := range 200_000 {
				if key := strconv.Itoa(i); *same(key) != key {
					t.Errorf("%s gives %s", key, *same(key))
					return
				}
			}
		})
	}
	group.Wait()
}

func TestAllGivesRacingCallersOneResult(t *testing.T) {
	box := memo.All(func(key int) *int { return &key })
	var got [4]*int
	var group sync.WaitGroup
	for i := range got {
		group.Go(func() { got[i] = box(7) })
	}
	if group.Wait(); got != [4]*int{box(7), box(7), box(7), box(7)} || *box(7) != 7 || *box(8) != 8 {
		t.Errorf("got %v", got)
	}
}
