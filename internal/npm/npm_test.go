package npm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha512"
	"encoding/base64"
	"maps"
	"slices"
	"testing"
)

func TestUnpackChecksAndKeepsOnlyWhatIsAskedFor(t *testing.T) {
	var archive bytes.Buffer
	zipped := gzip.NewWriter(&archive)
	files := tar.NewWriter(zipped)
	for _, name := range []string{"package/index.js", "package/LICENSE", "package/dict/data.noun"} {
		if err := files.WriteHeader(&tar.Header{Name: name}); err != nil {
			t.Fatal(err)
		}
	}
	files.Close()
	zipped.Close()

	wanted := []string{"dict/", "LICENSE"}
	if _, err := (Package{Integrity: "other"}).unpack(archive.Bytes(), wanted); err == nil {
		t.Error("a package with another checksum was unpacked")
	}
	sum := sha512.Sum512(archive.Bytes())
	got, err := Package{Integrity: base64.StdEncoding.EncodeToString(sum[:])}.unpack(archive.Bytes(), wanted)
	if names := slices.Sorted(maps.Keys(got)); err != nil || !slices.Equal(names, []string{"LICENSE", "dict/data.noun"}) {
		t.Errorf("got %v and the files %v", err, names)
	}
}
