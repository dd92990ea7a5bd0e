#include "core/import/side_files/secrets.h"

#include <QRegularExpression>

namespace nsx {
namespace {

/// Not `max_tokens`, `tokenizer` or `num_key_value_heads`.
constexpr const char* kSecretName =
    R"([\w.-]{0,64}(?:token(?!s|iz|_id)|secret|passw(?:or)?d|passphrase|credential|api[_-]?key|access[_-]?key|auth(?:orization)?(?![a-z])|[_-]key(?![\w-]))[\w.-]{0,64})";

} // namespace

bool namesASecret(const QString& name) {
    static const QRegularExpression secret(QRegularExpression::anchoredPattern(kSecretName),
                                           QRegularExpression::CaseInsensitiveOption);
    return secret.match(name).hasMatch();
}

QString withoutSecrets(QString text) {
    const auto pattern = [](const QString& source) {
        return QRegularExpression(source, QRegularExpression::CaseInsensitiveOption);
    };
    static const QString value = R"((?:"[^"]*"|'[^']*'|(?:\\.|[^\s\\])+))";
    static const QRegularExpression bearer = pattern(R"(\b((?:Bearer|Basic)\\? +)[^\s"']+)");
    static const QRegularExpression assigned =
        pattern(QString(R"((?<![\w.-])(%1\\?["']?\s*[=:]\s*)%2)").arg(kSecretName, value));
    static const QRegularExpression option =
        pattern(QString(R"((?<![\w.-])((?=-)%1\\?\s+)(?!-)%2)").arg(kSecretName, value));
    static const QRegularExpression inUrl = pattern(R"((://)[^/@\s]+(?=@))");
    static const QRegularExpression wellKnown(
        R"(()\b(?:hf_|sk-|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|nvapi-|AKIA|wandb_v1_)[\w-]{12,})");
    for (const QRegularExpression* secret : {&bearer, &assigned, &option, &inUrl, &wellKnown})
        text.replace(*secret, QString("\\1") + kMasked);
    return text;
}

} // namespace nsx
