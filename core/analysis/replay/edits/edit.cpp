#include "core/analysis/replay/edits/edit.h"

#include "core/analysis/host_code/function_names.h"
#include "core/analysis/names/short_names.h"
#include "core/analysis/window_choice.h"
#include "core/base/error.h"

#include <QLocale>

#include <numeric>

namespace nsx {
namespace {

constexpr std::array kEditWords = {"none",     "remove",    "scale",       "graphs",    "overlap", "pinned",
                                   "tp",       "allreduce", "link",        "untraced",  "nosync",  "balance",
                                   "punctual", "fill",      "unthrottled", "norebuild", "nogil",   "steady"};
static_assert(kEditWords.size() == Edit::Steady + 1);
/// Their factors multiply, and the product must stay finite.
constexpr qsizetype kMostEdits = 64;

QStringList editWords() {
    return {kEditWords.begin(), kEditWords.end()};
}

std::vector<std::pair<QString, ScaleTarget>> namedTargets() {
    std::vector<std::pair<QString, ScaleTarget>> targets = {{"gpu", {ScaleTarget::Compute}},
                                                            {"unlabelled", {ScaleTarget::WorkIn}}};
    for (const Part part : kParts) {
        if (part != Part::CommWait && part != Part::Queued && part != Part::Unknown)
            targets.emplace_back(categoryKey(part), ScaleTarget{ScaleTarget::OfPart, part});
    }
    for (const Role role : kRoles)
        targets.emplace_back(roleKey(role), ScaleTarget{.kind = ScaleTarget::OfRole, .role = role});
    return targets;
}

/// Levenshtein's, of the first letters only, since a range's name can be as long as a page.
qsizetype lettersApart(const QString& one, const QString& other) {
    constexpr qsizetype kCompared = 60;
    const QString a = one.left(kCompared).toLower();
    const QString b = other.left(kCompared).toLower();
    std::vector<qsizetype> row(size_t(b.size()) + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : a) {
        qsizetype diagonal = row[0]++;
        for (size_t j = 1; j < row.size(); ++j)
            diagonal = std::exchange(
                row[j], std::min({row[j] + 1, row[j - 1] + 1, diagonal + (letter == b[qsizetype(j) - 1] ? 0 : 1)}));
    }
    return row.back();
}

Message nearestNames(const QString& wanted, QStringList names) {
    constexpr size_t kOffered = 3;
    names.removeDuplicates();
    std::vector<std::pair<qsizetype, QString>> ranked;
    for (const QString& name : names)
        ranked.emplace_back(name.contains(wanted, Qt::CaseInsensitive) ? 0 : lettersApart(wanted, name), name);
    std::sort(ranked.begin(), ranked.end());
    QStringList nearest;
    for (size_t i = 0; i < std::min(kOffered, ranked.size()); ++i)
        nearest << named(ranked[i].second);
    return Message::tr("The nearest names are: %1.").with(nearest.join(", "));
}

[[noreturn]] void refuseEdit(const Message& cause, const Message& remedy) {
    throw Error("--what-if", cause, remedy).asWrongOption();
}

std::optional<double> numberIn(const QString& text, double least, double most) {
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    return isNumber && number >= least && number <= most ? std::optional(number) : std::nullopt;
}

/// Reads what follows the word. Returns how it should have looked, or null.
const char* readArguments(Edit& edit, const QString& rest) {
    const QString value = rest.startsWith('=') ? rest.mid(1) : QString();
    static const QRegularExpression escaped(R"(\\([\\,]))");
    const QString target = rest.startsWith(':') ? rest.mid(1).replace(escaped, R"(\1)") : QString();
    switch (edit.kind) {
    case Edit::Remove:
    case Edit::NoSync:
        edit.target = target;
        return !target.isEmpty() || (edit.kind == Edit::NoSync && rest.isEmpty()) ? nullptr : ":RANGE";
    case Edit::Scale:
        edit.target = target.section('=', 0, -2).trimmed();
        edit.value = numberIn(target.section('=', -1), 0, Edit::kLargestFactor);
        return edit.value && !edit.target.isEmpty() ? nullptr : ":TARGET=0…1000";
    case Edit::Pinned:
    case Edit::Link:
        edit.value = numberIn(value, 0.001, 1e6);
        return edit.value || (edit.kind == Edit::Pinned && rest.isEmpty()) ? nullptr : "=GBPS";
    case Edit::Tp:
        edit.value = numberIn(value, 1, Edit::kMostRanks);
        return edit.value && std::floor(*edit.value) == edit.value ? nullptr : "=1…1024";
    case Edit::AllReduce:
        edit.value = parseClockTime(value);
        return edit.value >= 0 && edit.value <= kSecond ? nullptr : "=6.2us";
    default: return rest.isEmpty() ? nullptr : "";
    }
}

Edit parseEdit(const QString& text) {
    static const QRegularExpression separator("[:=]");
    const QString word = text.section(separator, 0, 0);
    const qsizetype kind = editWords().indexOf(word);
    if (kind < 0)
        refuseEdit(Message::tr("There is no edit %1.").with(named(word)), nearestNames(word, editWords()));
    Edit edit = {Edit::Kind(kind)};
    if (const char* form = readArguments(edit, text.mid(word.size())))
        refuseEdit(Message::tr("The edit %1 cannot be read.").with(named(text)),
                   Message::tr("Write it as %1.").with(named(word + form)));
    if (edit.kind == Edit::Scale && !ScaleTarget::parse(edit.target)) {
        QStringList names;
        for (const auto& target : namedTargets())
            names << target.first;
        refuseEdit(Message::tr("There is no category or role %1.").with(named(edit.target)),
                   Message::tr("%1 For a range, write %2.")
                       .with(nearestNames(edit.target, names), named("scale:host:RANGE=F")));
    }
    return edit;
}

} // namespace

Edit Edit::scale(const QString& target, double factor) {
    return {Scale, target, QString::number(std::clamp(factor, 0.0, kLargestFactor), 'g', 3).toDouble()};
}

QString Edit::range() const {
    return kind == Scale ? ScaleTarget::parse(target).value_or(ScaleTarget()).range : target;
}

QString Edit::text() const {
    QString text = kEditWords[kind] +
                   (target.isEmpty() ? target : ':' + QString(target).replace('\\', R"(\\)").replace(',', R"(\,)"));
    if (value)
        text += '=' + QString::number(kind == AllReduce ? *value / kMicrosecond : *value, 'f',
                                      QLocale::FloatingPointShortest);
    if (kind == AllReduce)
        text += "us";
    return text;
}

std::optional<ScaleTarget> ScaleTarget::parse(const QString& text) {
    static const auto targets = namedTargets();
    for (const auto& [name, target] : targets) {
        if (name == text)
            return target;
    }
    const QString side = text.section(':', 0, 0);
    const QString range = text.section(':', 1);
    const qsizetype place = QStringList{"host", "work", "gpu"}.indexOf(side);
    if (range.isEmpty() || place < 0)
        return std::nullopt;
    return ScaleTarget{.kind = Kind(HostIn + place), .range = range};
}

Edits parseEdits(const QString& text) {
    // A range's name may hold commas, so after one that is still open only an edit's word starts the next. A backslash
    // settles it.
    static const QRegularExpression openRange(R"(\A(remove:|nosync:|scale:(host|work|gpu):(?!.*=[\d.]+(e-?\d+)?\z)))");
    static const QRegularExpression word(R"(\A\s*()" + editWords().join('|') + R"()([:=]|\s*\z))");
    static const QRegularExpression endsInEscape(R"((?<!\\)(\\\\)*\\\z)");
    QStringList pieces;
    for (const QString& piece : text.split(',')) {
        if (!pieces.isEmpty() && (pieces.last().contains(endsInEscape) ||
                                  (pieces.last().trimmed().contains(openRange) && !piece.contains(word))))
            pieces.last() += ',' + piece;
        else
            pieces << piece;
    }
    if (pieces.size() > kMostEdits)
        refuseEdit(Message::tr("A scenario has over %1 edits.").with(QString::number(kMostEdits)),
                   Message::tr("Join the factors of one target into one."));
    Edits edits;
    for (const QString& piece : pieces) {
        if (Edit edit = parseEdit(piece.trimmed()); edit.kind != Edit::None)
            edits.push_back(std::move(edit));
    }
    return edits;
}

QString textOf(const Edits& edits) {
    QStringList texts;
    for (const Edit& edit : edits)
        texts << edit.text();
    return edits.empty() ? Edit().text() : texts.join(',');
}

std::optional<FamilyId> familyNamed(const Run& run, const QString& name) {
    const FamilyPool& families = run.traits.families();
    if (name.isEmpty())
        return std::nullopt;
    std::string family;
    familyOf(name.toStdString(), family);
    if (const std::optional<FamilyId> found = families.find(family); found && *found != kNoFamily)
        return found;
    // Spaces at its ends, and bytes that are not UTF-8, are lost on the way through an edit's text.
    for (FamilyId id(1); id < families.size(); ++id) {
        if (families.text(id).trimmed() == name.trimmed())
            return id;
    }
    return std::nullopt;
}

void requireRanges(const Run& run, const Edits& edits) {
    constexpr size_t kMostCompared = 20'000;
    for (const Edit& edit : edits) {
        const QString range = edit.range();
        if (range.isEmpty() || familyNamed(run, range) || !functionsNamed(run, range).empty())
            continue;
        QStringList names;
        for (FamilyId id(1); id < std::min(kMostCompared, run.traits.families().size()); ++id)
            names << run.traits.families().text(id);
        for (FunctionId id(1); id < std::min(kMostCompared, run.hostCode.functions.size()); ++id)
            names << run.hostCode.functions[id].name;
        refuseEdit((run.trace.stacks.empty() ? Message::tr("The run has no range %1.")
                                             : Message::tr("The run has no range or function %1."))
                       .with(named(range)),
                   names.isEmpty() ? Message::tr("It has no ranges at all.") : nearestNames(range, names));
    }
}

} // namespace nsx
