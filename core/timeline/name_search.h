#pragma once

#include "core/timeline/timeline.h"

#include "core/analysis/event_filter.h"

namespace nsx {

/// Words that a text must all hold, in any order and any case.
class Query {
public:
    explicit Query(const QString& text) : m_words(text.simplified().split(' ', Qt::SkipEmptyParts)) {}

    bool isEmpty() const { return m_words.isEmpty(); }
    QString text() const { return m_words.join(' '); }
    /// Nothing where a word is missing. Lower is better: the whole text, then its start, then the starts of its words.
    std::optional<int> distanceTo(const QString& text) const;

private:
    QStringList m_words;
};

struct NamedEvents {
    const char* kind; ///< In English; the window translates it.
    QString title;
    EventFilter events;
    int distance = 0;
};

/// The `most` best among the run's kernels, roles, families of ranges, operators and functions. O(distinct names). May
/// throw Cancelled.
std::vector<NamedEvents> findNames(const Timeline& timeline, const Query& query, size_t most, const Progress& progress);

} // namespace nsx
