#include "text/literal_search.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>

#include "text/lines.h"

namespace mlpatch {
namespace {

constexpr std::size_t kWindow = 4;
// The smallest table fits a processor's first cache. It grows while many of its marks are set.
constexpr int kLeastHashBits = 15;
constexpr int kMostHashBits = 19;
constexpr std::size_t kHashesPerWindow = 64;
constexpr std::size_t kHashesPerBucket = 8;
// The bytes below this are never rare.
constexpr std::size_t kLeastRarity = 32;
// Any other counts as rare while it comes no more often than this, after a few that are forgiven.
constexpr std::size_t kRareByteDistance = 512;
constexpr std::size_t kLeastDistance = 3 * kRareByteDistance;
// The bit of each byte that tells a small letter from a capital.
constexpr std::uint64_t kCaseBits = 0x2020202020202020U;

// Higher for a byte that sources and build logs hold less often.
constexpr std::array<std::uint8_t, 256> kRarity = [] {
  constexpr std::string_view kCommonestFirst =
      " etsnarioc_ldpu,m()f.h/g=:;b\"y0v*x1k-w2TESACINROL#";
  std::array<std::uint8_t, 256> rarity{};
  for (std::size_t byte = 0; byte < rarity.size(); ++byte) {
    rarity[byte] = std::min(kCommonestFirst.find(static_cast<char>(byte)), kCommonestFirst.size());
  }
  return rarity;
}();

std::size_t RarityOf(char c) { return kRarity[static_cast<unsigned char>(c)]; }

// Setting one bit of each byte folds letter case, and a second leaves fewer bytes that may stand
// beside a short word. Both merely confuse some other bytes.
std::uint32_t WindowAt(const char* bytes) {
  std::uint32_t window = 0;
  std::memcpy(&window, bytes, kWindow);
  return window | 0xA0A0A0A0U;
}

std::uint32_t HashOfWindow(std::uint32_t window, int bits) {
  return window * 0x9E3779B1U >> (32 - bits);
}

std::uint64_t EightBytesAt(const void* bytes) {
  std::uint64_t eight = 0;
  std::memcpy(&eight, bytes, sizeof eight);
  return eight;
}

// Looks for two of the part's bytes at once, in a loop that compilers turn into vector code.
std::size_t FindByTwoBytes(std::string_view text, std::string_view part, std::size_t from,
                           std::size_t rarest) {
  constexpr std::size_t kBlock = 32;
  std::size_t second = rarest == 0 ? 1 : 0;
  for (std::size_t at = 0; at < part.size(); ++at) {
    if (at != rarest && RarityOf(part[at]) >= RarityOf(part[second])) second = at;
  }
  const char one = part[rarest];
  const char other = part[second];
  std::size_t at = from;
  for (; at < text.size() && kBlock + part.size() <= text.size() - at; at += kBlock) {
    const char* const block = text.data() + at;
    std::array<std::uint8_t, kBlock> hits{};
    for (std::size_t each = 0; each < kBlock; ++each) {
      hits[each] = static_cast<std::uint8_t>(block[each + rarest] == one) &
                   static_cast<std::uint8_t>(block[each + second] == other);
    }
    const auto eight = [&hits](std::size_t first) { return EightBytesAt(&hits[first]); };
    if ((eight(0) | eight(8) | eight(16) | eight(24)) == 0) continue;
    for (std::size_t first = 0; first < kBlock; first += 8) {
      for (std::uint64_t left = eight(first); left != 0; left &= left - 1) {
        const auto byte = static_cast<std::size_t>(std::countr_zero(left)) / 8;
        const std::size_t each =
            first + (std::endian::native == std::endian::little ? byte : 7 - byte);
        if (SameText({block + each, part.size()}, part)) return at + each;
      }
    }
  }
  return text.find(part, at);
}

}  // namespace

std::size_t FindText(std::string_view text, std::string_view part, std::size_t from) {
  if (part.empty()) return from;
  // Looking for one byte runs at the speed of memory, provided that the byte is rare.
  const std::size_t anchor = std::ranges::max_element(part, {}, RarityOf) - part.begin();
  if (part.size() > 1 && RarityOf(part[anchor]) < kLeastRarity) {
    return FindByTwoBytes(text, part, from, anchor);
  }
  std::size_t at = from + anchor;
  for (std::size_t misses = 0; (at = text.find(part[anchor], at)) != std::string_view::npos; ++at) {
    if (SameText(text.substr(at - anchor, part.size()), part)) return at - anchor;
    if (++misses * kRareByteDistance > kLeastDistance + at - from) {
      return FindByTwoBytes(text, part, at - anchor, anchor);
    }
  }
  return std::string_view::npos;
}

bool HoldsWord(std::string_view text, std::string_view word) {
  for (std::size_t at = 0;
       at < text.size() && (at = FindText(text, word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || !IsWordByte(text[at - 1])) && (end == text.size() || !IsWordByte(text[end]))) {
      return true;
    }
  }
  return false;
}

WordSet::WordSet(std::string_view common) : common_(common) { Resize(kLeastHashBits); }

void WordSet::Add(std::string_view word, std::size_t tag) {
  const auto [place, fresh] = places_.try_emplace(LowerAscii(word), words_.size());
  if (!fresh) return words_[place->second].tags.push_back(tag);
  words_.push_back({LowerAscii(TextOf(word)), TextOf(word).size() < word.size(), {tag}});
  std::size_t first = words_.size() - 1;
  if (words_.back().text.size() <= stride_) {
    --stride_;
    windows_.clear();
    Resize(bits_);
    first = 0;
  }
  for (; first < words_.size(); ++first) {
    const std::ptrdiff_t offset = RarestOffset(words_[first].text);
    for (std::size_t step = 0; step < stride_; ++step) {
      AddWindows(first, offset + static_cast<std::ptrdiff_t>(step));
    }
  }
  while (windows_.size() * kHashesPerWindow > marks_.size() && bits_ < kMostHashBits) {
    Resize(bits_ + 1);
  }
}

// Where a stride of neighbouring windows is rarest. They reach past the word only if they must.
std::ptrdiff_t WordSet::RarestOffset(std::string_view word) const {
  const std::string padded = ' ' + std::string(word) + ' ';
  const std::size_t margin = word.size() + 1 < kWindow + stride_ ? 0 : 1;
  std::vector<std::size_t> rarities;
  for (std::size_t at = margin; at + kWindow + margin <= padded.size(); ++at) {
    constexpr std::size_t kNotInSample = 1000;
    const std::string_view window = std::string_view(padded).substr(at, kWindow);
    const std::string_view inside = word.substr(at == 0 ? 0 : at - 1, kWindow - (at == 0 ? 1 : 0));
    std::size_t sum = inside.size() < kWindow || HoldsText(common_, inside) ? 0 : kNotInSample;
    for (const char c : window) sum += RarityOf(c);
    rarities.push_back(sum);
  }
  const auto rarity_from = [&](std::size_t at) {
    const auto first = rarities.begin() + static_cast<std::ptrdiff_t>(at);
    return std::accumulate(first, first + static_cast<std::ptrdiff_t>(stride_), std::size_t{0});
  };
  std::size_t best = 0;
  for (std::size_t at = 1; at + stride_ <= rarities.size(); ++at) {
    if (rarity_from(at) > rarity_from(best)) best = at;
  }
  return static_cast<std::ptrdiff_t>(best + margin) - 1;
}

// A window that reaches past the word is entered with every byte that may stand there.
void WordSet::AddWindows(std::size_t place, std::ptrdiff_t offset) {
  const std::string& word = words_[place].text;
  std::string padded = ' ' + word + ' ';
  const bool reaches_out = offset < 0 || static_cast<std::size_t>(offset) + kWindow > word.size();
  // The end of a word tells most of its look-alikes apart.
  const std::size_t length = std::min(word.size(), sizeof(std::uint64_t));
  Window window{.offset = static_cast<std::int32_t>(offset),
                .tail_offset = static_cast<std::uint32_t>(word.size() - length),
                .word = static_cast<std::uint32_t>(place)};
  std::memcpy(&window.tail, &word[window.tail_offset], length);
  std::memset(&window.tail_mask, 0xFF, length);
  window.tail_mask &= ~kCaseBits;
  for (int outside = 0; outside < (reaches_out ? 256 : 1); ++outside) {
    if (reaches_out && (outside & 0xA0) != 0xA0) continue;
    padded.front() = padded.back() = static_cast<char>(outside);
    window.bytes = WindowAt(padded.data() + 1 + offset);
    windows_.push_back(window);
    Enter(windows_.size() - 1);
  }
}

void WordSet::Enter(std::size_t window) {
  const std::uint32_t hash = HashOfWindow(windows_[window].bytes, bits_);
  marks_[hash] = 1;
  windows_[window].next = buckets_[hash / kHashesPerBucket];
  buckets_[hash / kHashesPerBucket] = static_cast<std::uint32_t>(window + 1);
}

void WordSet::Resize(int bits) {
  bits_ = bits;
  marks_.assign(std::size_t{1} << bits, 0);
  buckets_.assign(marks_.size() / kHashesPerBucket, 0);
  for (std::size_t window = 0; window < windows_.size(); ++window) Enter(window);
}

void WordSet::Search(std::string_view text, std::vector<std::size_t>& tags) const {
  stride_ == 2 ? SearchEvery<2>(text, tags) : SearchEvery<3>(text, tags);
}

template <std::size_t kStride>
void WordSet::SearchEvery(std::string_view text, std::vector<std::size_t>& tags) const {
  // The marks of a stretch are gathered without a branch, which would often be guessed wrong.
  constexpr std::size_t kGroup = 8 * kStride;
  constexpr std::size_t kStretch = 8 * kGroup;
  const auto mark_at = [marks = marks_.data(), bits = bits_](const char* bytes) {
    return marks[HashOfWindow(WindowAt(bytes), bits)];
  };
  std::size_t at = 0;
  for (; at + kStretch + kWindow <= text.size(); at += kStretch) {
    const char* const bytes = text.data() + at;
    std::uint64_t marked = 0;
    for (std::size_t end = kStretch; end > 0; end -= kGroup) {
      std::uint64_t group = 0;
      for (std::size_t back = kStride; back <= kGroup; back += kStride) {
        group = 2 * group + mark_at(bytes + end - back);
      }
      marked = marked << 8 | group;
    }
    for (; marked != 0; marked &= marked - 1) {
      const std::size_t step = kStride * static_cast<std::size_t>(std::countr_zero(marked));
      Confirm(text, at + step, WindowAt(bytes + step), tags);
    }
  }
  for (; at + kWindow <= text.size(); at += kStride) {
    if (mark_at(&text[at]) != 0) Confirm(text, at, WindowAt(&text[at]), tags);
  }
  // A window may reach one byte past the end of the text.
  if (at + kWindow - 1 == text.size()) {
    const std::array<char, kWindow> padded{text[at], text[at + 1], text[at + 2]};
    Confirm(text, at, WindowAt(padded.data()), tags);
  }
}

inline void WordSet::Confirm(std::string_view text, std::size_t at, std::uint32_t bytes,
                             std::vector<std::size_t>& tags) const {
  for (std::uint32_t next = buckets_[HashOfWindow(bytes, bits_) / kHashesPerBucket]; next != 0;) {
    const Window& window = windows_[next - 1];
    next = window.next;
    const std::ptrdiff_t start = static_cast<std::ptrdiff_t>(at) - window.offset;
    if (start < 0) continue;
    const std::size_t tail = static_cast<std::size_t>(start) + window.tail_offset;
    if (tail + sizeof window.tail > text.size() ||
        ((EightBytesAt(&text[tail]) ^ window.tail) & window.tail_mask) == 0) {
      AddTagsIfAt(text.substr(start), words_[window.word], tags);
    }
  }
}

void WordSet::AddTagsIfAt(std::string_view text, const Word& word, std::vector<std::size_t>& tags) {
  const std::size_t size = word.text.size();
  if (word.whole && size < text.size() && IsWordByte(text[size])) return;
  if (!EqualsIgnoringCase(text.substr(0, size), word.text)) return;
  for (const std::size_t tag : word.tags) {
    if (std::ranges::find(tags, tag) == tags.end()) tags.push_back(tag);
  }
}

}  // namespace mlpatch
