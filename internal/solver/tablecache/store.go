package tablecache

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"slidesolver/internal/puzzle/sliding"
	"slidesolver/internal/solver/limit"
)

const (
	fileMagic = "SLIDETBL"
	// fileVersion changes with the meaning of any stored bit.
	fileVersion = 2
	fileSuffix  = ".table"
	draftSuffix = ".draft"

	// Files are read and written in pieces, with a yield between them. That also lets
	// the checksum run while a piece is in the processor's cache.
	pieceBytes = 512 << 10
	// Unwritten pages count against a container's memory, so writing waits for the disk this often.
	piecesPerSync = 64
	// A draft is a file still being written. One that has not grown for this long was left by a process that died.
	draftLifetime = time.Minute
)

var errDamaged = errors.New("the file cannot be used")

// fileHeader opens each file, little-endian. The table's bytes follow it.
type fileHeader struct {
	Magic   [8]byte
	Version uint32
	// Checksum is the CRC-32C of the table's name and then its bytes.
	Checksum uint32
	Bytes    int64
}

// store is the cache directory. An empty one holds nothing.
type store string

func (s store) path(name string) string { return filepath.Join(string(s), name+fileSuffix) }

// size is the length of a stored table's bytes, or less than 1 if there is none.
func (s store) size(name string) int64 {
	info, err := os.Stat(s.path(name))
	if s == "" || err != nil {
		return 0
	}
	return info.Size() - int64(binary.Size(fileHeader{}))
}

func checksum(sum uint32, bytes []byte) uint32 {
	return crc32.Update(sum, crc32.MakeTable(crc32.Castagnoli), bytes)
}

// readHeader fails unless a file is a table of the present version.
func readHeader(file io.Reader) (header fileHeader, err error) {
	err = binary.Read(file, binary.LittleEndian, &header)
	switch {
	case err != nil || string(header.Magic[:]) != fileMagic:
		return header, fmt.Errorf("%w: not a table file", errDamaged)
	case header.Version != fileVersion:
		return header, fmt.Errorf("%w: version %d, not %d", errDamaged, header.Version, fileVersion)
	}
	return header, nil
}

// has reports that a table has a file of the present version. Only read tells whether it is sound.
func (s store) has(name string) bool {
	if s == "" {
		return false
	}
	file, err := os.Open(s.path(name))
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	_, err = readHeader(file)
	return err == nil
}

// hasShape reports that there are files for a shape, which is quicker than to plan a set and learn its names.
func (s store) hasShape(shape sliding.Shape) bool {
	files, _ := s.matching(regexp.QuoteMeta(fileSuffix)) // an unreadable directory is an empty cache
	return slices.ContainsFunc(files, func(file fs.FileInfo) bool { return infoOf(file.Name(), 0).Shape == shape })
}

// read fills bytes from the table's file. Whatever is wrong with the file is an errDamaged.
func (s store) read(l *limit.Limiter, name string, bytes []byte) error {
	file, err := os.Open(s.path(name))
	if err != nil {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	defer func() { _ = file.Close() }()
	header, err := readHeader(file)
	if err != nil {
		return err
	}
	if header.Bytes != int64(len(bytes)) {
		return fmt.Errorf("%w: %d bytes, not %d", errDamaged, header.Bytes, len(bytes))
	}
	sum := checksum(0, []byte(name))
	for piece := range slices.Chunk(bytes, pieceBytes) {
		if err := l.Yield(); err != nil {
			return err
		}
		if _, err := io.ReadFull(file, piece); err != nil {
			return fmt.Errorf("%w: cut short: %w", errDamaged, err)
		}
		sum = checksum(sum, piece)
	}
	if sum != header.Checksum {
		return fmt.Errorf("%w: wrong checksum", errDamaged)
	}
	return nil
}

// write stores a table under a draft's name and then renames it, so that no
// reader, in this process or another, sees part of a file.
func (s store) write(l *limit.Limiter, name string, bytes []byte) error {
	if err := os.MkdirAll(string(s), 0o755); err != nil {
		return err
	}
	draft, err := os.CreateTemp(string(s), name+".*"+draftSuffix)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(draft.Name()) }()
	// An image's tables are built by one user and read by another.
	if err := errors.Join(writeTable(l, draft, name, bytes), draft.Chmod(0o644), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), s.path(name))
}

// writeTable writes the header last, when the checksum is known.
func writeTable(l *limit.Limiter, file *os.File, name string, bytes []byte) error {
	header := fileHeader{Magic: [8]byte([]byte(fileMagic)), Version: fileVersion, Checksum: checksum(0, []byte(name))}
	for piece := range slices.Chunk(bytes, pieceBytes) {
		if _, err := file.WriteAt(piece, int64(binary.Size(header))+header.Bytes); err != nil {
			return err
		}
		header.Checksum, header.Bytes = checksum(header.Checksum, piece), header.Bytes+int64(len(piece))
		err := l.Yield()
		if err == nil && header.Bytes%(piecesPerSync*pieceBytes) == 0 {
			err = syncFile(l, file)
		}
		if err != nil {
			return err
		}
	}
	if err := binary.Write(file, binary.LittleEndian, header); err != nil {
		return err
	}
	return syncFile(l, file)
}

// syncFile waits for the disk without holding a worker.
func syncFile(l *limit.Limiter, file *os.File) error {
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		err = file.Sync()
	}()
	stop := l.Await(done)
	<-done
	return errors.Join(err, stop)
}

// File is a table in the cache directory. Its Bytes are the whole file's.
type File struct {
	Info
	// IsCurrent is false for a file of another version, which is rebuilt when it is needed.
	IsCurrent bool
}

// Stored lists the tables in the cache directory, by name. A directory that does not exist holds none.
func (c *Cache) Stored() ([]File, error) { return c.store.list() }

func (s store) list() (files []File, err error) {
	infos, err := s.matching(regexp.QuoteMeta(fileSuffix))
	for _, info := range infos {
		name := strings.TrimSuffix(info.Name(), fileSuffix)
		files = append(files, File{infoOf(name, info.Size()), s.has(name)})
	}
	return files, err
}

// removeStaleDrafts takes only names that write could have made, because the directory may be shared.
func (s store) removeStaleDrafts() {
	drafts, _ := s.matching(`\.[0-9]+` + regexp.QuoteMeta(draftSuffix)) // tidying may fail
	for _, draft := range drafts {
		if time.Since(draft.ModTime()) > draftLifetime {
			_ = os.Remove(filepath.Join(string(s), draft.Name()))
		}
	}
}

// matching lists the files whose name is a blob's, and then matches a regular expression.
func (s store) matching(suffix string) (files []fs.FileInfo, err error) {
	entries, err := os.ReadDir(string(s))
	if s == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	pattern := regexp.MustCompile("^" + blobName + suffix + "$")
	for _, entry := range entries {
		if !pattern.MatchString(entry.Name()) {
			continue
		}
		if info, err := os.Stat(filepath.Join(string(s), entry.Name())); err == nil && info.Mode().IsRegular() {
			files = append(files, info)
		}
	}
	return files, err
}
