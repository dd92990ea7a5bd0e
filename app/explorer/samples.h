#pragma once

#include "app/explorer/session/session.h"
#include "widgets/navigation/welcome_page.h"

#include <QCoreApplication>

namespace nsx {

/// The runs that are installed with the program.
class Samples {
    Q_DECLARE_TR_FUNCTIONS(nsx::Samples)
public:
    /// Those that are there. Each opens itself in `session`.
    static std::vector<WelcomePage::Entry> entries(Session& session);
};

} // namespace nsx
