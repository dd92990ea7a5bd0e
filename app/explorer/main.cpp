#include "app/explorer/language.h"
#include "app/explorer/main_window.h"
#include "app/explorer/session/preferences.h"
#include "app/explorer/session/saved_view.h"
#include "core/import/sweep/stored_report.h"
#include "core/output/output.h"

#include <QApplication>
#include <QBuffer>
#include <QRegularExpression>

using namespace nsx;

namespace {

QSize parseSize(const QString& text) {
    const QRegularExpressionMatch match = QRegularExpression(R"(\A([1-9]\d{2,3})x([1-9]\d{2,3})\z)").match(text);
    if (!match.hasMatch())
        throw UsageError{"--size takes a width and a height, such as 1600x1000."};
    return {match.captured(1).toInt(), match.captured(2).toInt()};
}

/// Runs the event loop until no job is left, and throws the first Error that the session reports.
void settle(Session& session) {
    std::optional<Error> failure;
    const QObject listener;
    QObject::connect(&session, &Session::failed, &listener, [&](const Error& error) { failure = error; });
    do {
        QApplication::processEvents(Job::isAnyRunning() ? QEventLoop::WaitForMoreEvents : QEventLoop::AllEvents);
        QApplication::sendPostedEvents();
    } while (Job::isAnyRunning() && !failure);
    if (failure)
        throw Error(*failure);
}

void openFirst(Request request, Session& session) {
    if (!request.isSweep && FileCommands::isView(request.paths))
        return SavedView::load(request.paths.front()).openIn(session);
    request.isSweep |= std::any_of(request.paths.begin(), request.paths.end(), isStoredReport);
    session.open(request);
}

int runBatch(const QCommandLineParser& parser, const Request& request, QSize size) {
    const QStringList named = request.paths + request.baselinePaths;
    if (parser.isSet("screenshot"))
        requireReplaceable(parser.value("screenshot"), named);
    const Language language(preferences::language());
    Session session;
    QObject::connect(&session, &Session::exported, [](const QString&, const MovedFiles& moves) { printMoves(moves); });
    MainWindow window(session);
    window.resize(size);
    window.setAttribute(Qt::WA_DontShowOnScreen);
    window.show();
    openFirst(request, session);
    settle(session);
    if (session.run().isOpen())
        request.requireRangesIn(session.run().run());
    if (parser.isSet("screenshot"))
        requireReplaceable(parser.value("screenshot"), session.inputFiles());
    if (parser.isSet("export")) {
        session.exportReport(parser.value("export"), named);
        settle(session);
    }
    if (parser.isSet("screenshot")) {
        settle(session);
        QBuffer png;
        window.grab().save(&png, "PNG");
        printMoves(writeFile(parser.value("screenshot"), png.data(), session.inputFiles(), "\x89PNG"));
    }
    return exitCodeAfter(session.sweep().runs());
}

/// Shows a window until it is closed, and a new one on the same view each time that the language changes.
int runInteractively(const Request& request, QSize size, bool isSizeGiven) {
    std::function<void(Session&)> open = [&](Session& session) {
        try {
            openFirst(request, session);
        } catch (const Error& error) {
            // A program that a desktop has started has no terminal to say this on.
            emit session.failed(error);
        }
    };
    while (open) {
        const Language language(preferences::language());
        Session session;
        MainWindow window(session);
        window.remember(size);
        if (isSizeGiven) {
            window.setWindowState(Qt::WindowNoState);
            window.resize(size);
        }
        window.show();
        std::exchange(open, {})(session);
        QObject::connect(&window, &MainWindow::languageChanged, &window, [&] {
            open = [view = SavedView(session)](Session& next) { view.openIn(next); };
            window.close();
            QApplication::exit();
        });
        QApplication::exec();
    }
    return Success;
}

int runExplorer() {
    QCommandLineParser parser;
    parser.setApplicationDescription(
        "Explores and explains Nsight Systems and PyTorch profiler traces of LLM workloads.");
    parser.addOptions({{"screenshot", "Draw the loaded window into a PNG file, then exit.", "FILE"},
                       {"size", "The window's size.", "WIDTHxHEIGHT", "1600x1000"},
                       {"export", "Write the report, as File > Export report does, then exit.", "DIR"}});
    const Request request = parseRequest(parser, QApplication::arguments());
    const QSize size = parseSize(parser.value("size"));
    if (parser.isSet("export") && request.paths.isEmpty())
        throw UsageError{"Name a run to export."};
    theme::apply(preferences::themeMode());
    return parser.isSet("screenshot") || parser.isSet("export") ? runBatch(parser, request, size)
                                                                : runInteractively(request, size, parser.isSet("size"));
}

} // namespace

int main(int argc, char** argv) {
    prepareProcess();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("nsys-llm-explorer");
    QApplication::setApplicationName("nsys-llm-explorer");
    QApplication::setApplicationDisplayName("nsys-llm-explorer");
    QApplication::setApplicationVersion(NSX_VERSION);
    QApplication::setDesktopFileName("nsys-llm-explorer");
    QApplication::setWindowIcon(QIcon(":/icons/nsys-llm-explorer.png"));
    return exitCodeOf(runExplorer);
}
