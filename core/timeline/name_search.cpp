#include "core/timeline/name_search.h"

#include "core/analysis/operators/operator_call.h"
#include "core/base/containers/largest.h"

#include <set>

namespace nsx {

std::optional<int> Query::distanceTo(const QString& text) const {
    int distance = m_words.isEmpty() || text.compare(this->text(), Qt::CaseInsensitive) == 0 ? 0 : 1;
    for (const QString& word : m_words) {
        const qsizetype at = text.indexOf(word, 0, Qt::CaseInsensitive);
        if (at < 0)
            return std::nullopt;
        if (at > 0)
            distance = std::max(distance, text[at - 1].isLetterOrNumber() ? 3 : 2);
    }
    return distance;
}

std::vector<NamedEvents> findNames(const Timeline& timeline, const Query& query, size_t most,
                                   const Progress& progress) {
    constexpr int kOnlyInWholeName = 4;
    const Run& run = *timeline.run;
    const Trace& trace = run.trace;
    Largest<NamedEvents> best(most);
    const auto offer = [&](const char* kind, const QString& title, const EventFilter& events) {
        progress.throwIfCancelled();
        std::optional<int> distance = query.distanceTo(title);
        if (!distance && events.by == EventFilter::Name && query.distanceTo(events.text))
            distance = kOnlyInWholeName;
        if (distance)
            best.offer(kOnlyInWholeName - *distance, {kind, title, events, *distance});
    };

    for (const Role role : kRoles) {
        const auto occursIn = [role](const RankLayers& layers) {
            return std::any_of(layers.layouts.begin(), layers.layouts.end(),
                               [role](const Layout& layout) { return layout.hasRoles && layout.uses[role] > 0; });
        };
        if (std::any_of(run.layers.begin(), run.layers.end(), occursIn))
            offer(QT_TRANSLATE_NOOP("nsx", "Role"), roleKey(role), EventFilter::ofRole(role));
    }
    for (NameId name; name < trace.names.size(); ++name) {
        if (trace.nameUses[name] & UsedByOperation)
            offer(run.traits.category(name) == Part::Copy ? QT_TRANSLATE_NOOP("nsx", "Copy")
                                                          : QT_TRANSLATE_NOOP("nsx", "Kernel"),
                  timeline.shortNames.value(name), {EventFilter::Name, trace.names.text(name)});
    }
    const std::string whole = query.text().toStdString();
    std::set<std::string_view> operators;
    std::vector<bool> isFamilyOffered(run.traits.families().size());
    for (NameId name; name < trace.names.size(); ++name) {
        if (const std::optional<OperatorCall> call = OperatorCall::of(trace, name)) {
            if (operators.insert(call->name).second)
                offer(QT_TRANSLATE_NOOP("nsx", "Operator"), toQString(call->name),
                      {EventFilter::Operator, toQString(call->name)});
        } else if ((trace.nameUses[name] & UsedByRange) && !isFamilyOffered[run.traits.family(name)]) {
            isFamilyOffered[run.traits.family(name)] = true;
            const QString family = run.traits.families().text(run.traits.family(name));
            offer(QT_TRANSLATE_NOOP("nsx", "Range"), family, {EventFilter::Family, family});
        }
        // One range of a family, such as `decode_step_7`, is offered only to someone who types its whole name.
        if ((trace.nameUses[name] & UsedByRange) && trace.names[name] == whole &&
            run.traits.families().text(run.traits.family(name)) != query.text())
            offer(QT_TRANSLATE_NOOP("nsx", "Range"), query.text(), {EventFilter::Name, query.text()});
    }
    for (FunctionId function; function < run.hostCode.functions.size(); ++function) {
        if (const QString& name = run.hostCode.functions[function].name; !name.isEmpty())
            offer(QT_TRANSLATE_NOOP("nsx", "Function"), name, EventFilter::inFunction(run, function));
    }
    return best.take();
}

} // namespace nsx
